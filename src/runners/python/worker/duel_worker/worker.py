"""One worker, from its first request to its end."""

from __future__ import annotations

import atexit
import gc
import os
import random
import sys
from functools import partial

from . import bytecode
from .imports import OwnCode, Places
from .meter import Collections
from .padding import run_padded
from .reach import Reach
from .server import Server
from .wire import Baton, Message, Wire


def serve(wire: Wire, baton: Baton) -> None:
    reach = Reach()
    request = wire.read()
    if request and request["op"] == "trace":
        wire.write(reach.follow(request["request"]))
        request = wire.read()
    if request:
        baton.timeout = request["timeout"]
        places = Places(request["places"])
        server = Server(wire, baton, places, reach)
        _enter(request, places, reach)
        run_padded(request["padding"], partial(_load, request, server))
    # A worker ends without the interpreter's own clean-up, of which only this part matters to the project.
    atexit._run_exitfuncs()


def _enter(request: Message, places: Places, reach: Reach) -> None:
    os.environ.clear()
    os.environ.update(request["env"])
    os.chdir(request["root"])
    sys.argv[1:] = []
    # As when it is installed, the project does not hide the standard library.
    standard = os.path.dirname(os.__file__)
    first = [folder for folder in sys.path if folder in (standard, os.path.join(standard, "lib-dynload"))]
    sys.path[:] = dict.fromkeys([*first, *places.search_path, *sys.path])
    sys.meta_path.insert(0, OwnCode(places))
    bytecode.install(places, request["bytecode"], reach.compile)
    gc.callbacks.append(Collections.note)
    # Every worker must give the same names to tests whose parameters are random.
    random.seed(0)


def _load(request: Message, server: Server) -> None:
    # The project may be pytest itself, or one of its dependencies, so this import waits for the side's search path.
    from .plugin import Plugin

    plugin = Plugin(request, lambda tests, loaded: tests.converse(server.serve(request, loaded)))
    plugin.run()
    if not plugin.has_served:
        server.refuse(request, plugin.error or "pytest stopped before it had collected the tests.")
