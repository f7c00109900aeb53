"""Answers the engine's requests, which src/runners/workers/protocol.ts describes, for one version."""

from __future__ import annotations

import os
import random
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from types import CoroutineType
from typing import TYPE_CHECKING, Optional, TypeVar

from .collector import collector
from .errors import Unfit, failure
from .imports import Places, loaded_files, real_path
from .meter import Meter, Runtime
from .profile import take_profile
from .reach import Reach
from .targets import Call, Target
from .wire import Baton, Message, Wire

if TYPE_CHECKING:
    from .tests import Conversation, Outcome

Result = TypeVar("Result")
# Work that may open or close a benchmark on its way. See tests.py.
Steps = Generator[Optional[str], "Outcome", Result]

NEVER_AWAITED = (
    "It gives `benchmark` an async function, so only making the coroutine is timed. Give it one that runs it."
)


class Server:
    def __init__(self, wire: Wire, baton: Baton, places: Places, reach: Reach) -> None:
        self._wire, self._baton, self._places, self._reach = wire, baton, places, reach
        self._pid = os.getpid()
        self._reported: set[str] = set()
        self._target: Target | None = None

    def serve(self, load: Message, loaded: Message) -> Conversation:
        collector.end_set_up()
        self._answer(load, loaded)
        while request := self._wire.read():
            self._answer(request, (yield from self._guarded(self._respond(request))))

    def refuse(self, load: Message, error: str) -> None:
        """Answers every request with the reason why the version did not load."""
        request: Message | None = load
        while request:
            if "turns" in request:
                self._baton.hand_over()
                for mine in [False, *request["turns"]]:
                    self._baton.hand_over() if mine else self._baton.wait()
            self._answer(request, {} if request["op"] == "close" else {"error": error, "fault": "code"})
            request = self._wire.read()

    def _respond(self, request: Message) -> Steps[Message]:
        op = request["op"]
        if op == "trace":
            return (yield from self._trace(request["request"]))
        if op == "profile":
            return {"profile": take_profile(self._opened(), request["request"], self._places)}
        if op == "close":
            yield from self._close()
            return {}
        if op == "open" and not request["turns"]:
            yield from self._open(request)
        with _on_core(request.get("core")):
            return (yield from self._take_turns(request))

    def _take_turns(self, request: Message) -> Steps[Message]:
        """After a failure the baton still goes round, so that the other worker can finish its own samples."""
        runtime = Runtime(request["collector"])
        samples: list[Message] = []
        self._baton.hand_over()
        self._baton.wait()
        for mine in request["turns"]:
            if not mine:
                self._baton.wait()
                continue
            if not samples or "error" not in samples[-1]:
                samples.append((yield from self._guarded(self._turn(request, runtime))))
            self._baton.hand_over()
        return samples[-1] if samples and "error" in samples[-1] else {"samples": samples, "runtime": runtime.report()}

    def _turn(self, request: Message, runtime: Runtime) -> Steps[Message]:
        if request["op"] == "open":
            yield from self._open(request)
        target, n = self._opened(), request.get("n", 1)
        for _ in range(request.get("discarded", 0)):
            target.sample(n, Meter())
        meter = Meter()
        with runtime.sampling():
            target.sample(n, meter)
        is_coroutine = isinstance(target, Call) and isinstance(target.results[0], CoroutineType)
        return {**meter.sample(), "notes": [NEVER_AWAITED]} if is_coroutine else meter.sample()

    def _trace(self, step: Message) -> Steps[Message]:
        if step["step"] == "missed":
            return self._reach.missed()
        if step["step"] == "finish":
            yield from self._guarded(self._close())
            return self._reach.finish()
        if step["step"] == "start":
            self._reach.start()
            yield from self._open(step)
        return self._reach.sample(self._opened(), step)

    def _open(self, request: Message) -> Steps[None]:
        yield from self._close()
        random.seed(request["seed"])
        if numpy := sys.modules.get("numpy.random"):
            numpy.seed(request["seed"])
        collector.begin_set_up()
        outcome = yield request["name"]
        collector.end_set_up()
        if isinstance(outcome, BaseException):
            raise outcome
        self._target = outcome

    def _close(self) -> Steps[None]:
        target, self._target = self._target, None
        if target and isinstance(outcome := (yield None), BaseException):
            raise outcome

    def _opened(self) -> Target:
        if self._target is None:
            raise Unfit("No benchmark is open.")
        return self._target

    def _guarded(self, work: Steps[Result]) -> Steps[Result | Message]:
        """Turns whatever the project raises into an answer. A child that it forked must not go on as a worker."""
        try:
            return (yield from work)
        except GeneratorExit:
            raise
        except BaseException as error:
            return failure(error)
        finally:
            if os.getpid() != self._pid:
                os._exit(0)

    def _answer(self, request: Message, answer: Message) -> None:
        loaded = self._newly_loaded() if request.get("listLoaded") else []
        self._wire.write({**answer, "stalled": self._baton.stalled, "loaded": loaded})

    def _newly_loaded(self) -> list[str]:
        files = set(loaded_files()) - self._reported
        self._reported |= files
        return [real_path(file) for file in files]


@contextmanager
def _on_core(index: int | None) -> Iterator[None]:
    """Keeps this thread on one of the cores that it may use. None leaves it free."""
    if index is None or sys.platform != "linux":
        yield
        return
    allowed = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [allowed[index % len(allowed)]])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
