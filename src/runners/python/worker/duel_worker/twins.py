"""Forks pairs of workers from one Python, so that the two of a pair share its address layout and hash seed."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import traceback
from collections.abc import Callable

from .preload import preload
from .wire import Baton, Wire

Serve = Callable[[Wire, Baton], None]

CONTROL = 3
# A pair's descriptors: one for reports, then the two channels, then the two outputs.
DESCRIPTORS = 5


def fork_pairs(pairs: int, serve: Serve) -> None:
    """Forks a pair whenever the engine asks. The engine opened the descriptors of all the pairs ahead."""
    control = Wire(CONTROL)
    unused = list(range(CONTROL + 1, CONTROL + 1 + pairs * DESCRIPTORS))
    preload()
    # A collection would otherwise write to every object of pytest's, and so make each worker copy them all.
    gc.freeze()

    def lead(own: list[int]) -> None:
        control.close()
        _close(unused)
        _run_pair(own, serve)

    while control.read() is not None:
        own, unused = unused[:DESCRIPTORS], unused[DESCRIPTORS:]
        _fork(lead, own)
        _close(own)
        control.write({})
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def _run_pair(descriptors: list[int], serve: Serve) -> None:
    """Reports "group ID" for the process group of the pair, and then "INDEX HOW" as each twin ends."""
    report, channels, outputs = descriptors[0], descriptors[1:3], descriptors[3:5]
    os.setsid()
    os.write(report, f"group {os.getpid()}\n".encode())
    pipes = [os.pipe(), os.pipe()]

    def become(own: int) -> None:
        other = 1 - own
        for stream in (1, 2):
            os.dup2(outputs[own], stream)
        _close([report, *outputs, channels[other], pipes[own][1], pipes[other][0]])
        serve(Wire(channels[own]), Baton(pipes[own][0], pipes[other][1]))

    twins = [_fork(become, index) for index in (0, 1)]
    _close([*pipes[0], *pipes[1], *channels, *outputs])
    for _ in twins:
        pid, status = os.wait()
        code = os.waitstatus_to_exitcode(status)
        how = f"was killed by {signal.Signals(-code).name}" if code < 0 else f"exited with status {code}"
        os.write(report, f"{twins.index(pid)} {how}\n".encode())


def _fork(work: Callable[..., None], argument: object) -> int:
    pid = os.fork()
    if pid:
        return pid
    try:
        work(argument)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _close(descriptors: list[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)
