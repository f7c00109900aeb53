"""Where an open benchmark's work is done. src/causes/ decides what to ask for, and compares the sides."""

from __future__ import annotations

import dis
import os
import random
import signal
import sys
import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from time import CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, clock_gettime_ns
from types import CodeType, FrameType
from typing import Any

from .imports import Places, is_within, real_path
from .meter import Collections, Meter, now
from .targets import Call, Target
from .wire import Message

# Frames below this one belong to the test, which is waiting in its call of `benchmark`.
TIMED_LOOP = Call._repeat.__code__

SHORTEST_PAUSE = 0.0001
EVENTS_BETWEEN_CLOCK_READINGS = 1024
# Built-in functions that cost next to nothing, and would crowd out the calls that matter.
TRIVIAL = {"len", "isinstance"}


def take_profile(target: Target, request: Message, places: Places) -> Message:
    # Earlier passes may have made more calls on one side, so both start from one seed again.
    random.seed(0)
    kind = {"time": Sampler, "trace": Tracer, "census": Census}[request["pass"]]
    return kind(target, request, places).take()


class Pass(Meter):
    """One profiling run. It stands in for the meter, so it sees only the timed calls."""

    def __init__(self, target: Target, request: Message, places: Places) -> None:
        super().__init__()
        self.target, self.request, self.iterations = target, request, 0
        self._places = places
        self._root = places.root
        self._files: dict[str, int] = {}
        # A node stands for a call stack that is cut down to the project's lines. Node 0 is the empty stack.
        self._nodes: dict[tuple[int, int, int], int] = {}
        self.file_number = cache(self._file_number)

    def take(self) -> Message:
        found = self.observe()
        tree = {"files": list(self._files), "nodes": list(self._nodes)}
        return {**tree, **found, "iterations": self.iterations or 1, "seconds": self.seconds()}

    def observe(self) -> Message:
        raise NotImplementedError

    def call(self) -> None:
        self.target.sample(self.request["n"], self)
        self.iterations += self.request["n"]

    def seconds(self) -> float:
        return (now() - self._began) / 1e9

    def is_overdue(self) -> bool:
        return bool(self.seconds() > self.request["seconds"])

    def child(self, node: int, frame: FrameType) -> int:
        """The stack `node` with a frame's line on top, if that is a line of the project."""
        file = self.file_number(frame.f_code.co_filename)
        if file is None or not frame.f_lineno:
            return node
        return self._nodes.setdefault((node, file, frame.f_lineno), len(self._nodes) + 1)

    def _file_number(self, path: str) -> int | None:
        if not self._places.is_own(path) or not is_within(self._root, real_path(path)):
            return None
        return self._files.setdefault(os.path.relpath(real_path(path), self._root), len(self._files))


class Sampler(Pass):
    """Where the time goes. Each signal of a timer charges the time since the last to the stack that it interrupted."""

    def observe(self) -> Message:
        self._clock = CLOCK_MONOTONIC if self.request["clock"] == "wall" else CLOCK_PROCESS_CPUTIME_ID
        self._pause = max(self.request["pause"], SHORTEST_PAUSE)
        self._ticks: list[tuple[int, int, int]] = []
        self._owed = self._since = 0
        if self.request.get("warm"):
            self.target.sample(1, Meter())
        usual = signal.signal(signal.SIGALRM, self._tick)
        try:
            with self._noticing_returns():
                self._arm()
                self.call()
                while not self.is_overdue():
                    self.call()
        finally:
            self._pause = 0
            self._arm()
            # A late signal would end a process that had no handler.
            signal.signal(signal.SIGALRM, usual or signal.SIG_IGN)
        return {"ticks": self._ticks}

    def start(self) -> None:
        self._since = self._reading()
        self.running = True

    def stop(self) -> None:
        self.running = False
        self._owed += self._reading() - self._since

    @contextmanager
    def _noticing_returns(self) -> Iterator[None]:
        """Python looks for signals only in calls and loops, so a function with neither would never be interrupted.

        A hook on its return is such a call. Python has these hooks from 3.12 on.
        """
        hooks: Any = getattr(sys, "monitoring", None)
        if hooks is None or hooks.get_tool(hooks.PROFILER_ID):
            yield
            return

        def returning(code: CodeType, _offset: int, _value: object) -> object:
            return hooks.DISABLE if self.file_number(code.co_filename) is None else None

        hooks.use_tool_id(hooks.PROFILER_ID, "duel")
        hooks.register_callback(hooks.PROFILER_ID, hooks.events.PY_RETURN, returning)
        hooks.set_events(hooks.PROFILER_ID, hooks.events.PY_RETURN)
        try:
            yield
        finally:
            hooks.set_events(hooks.PROFILER_ID, 0)
            hooks.free_tool_id(hooks.PROFILER_ID)

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        if self.running:
            spent = self._owed + self._reading() - self._since
            # Python looks for signals as a function starts, so the time until then was its caller's.
            if frame and frame.f_lasti <= _entry_of(frame.f_code):
                frame = frame.f_back
            frames = []
            while frame and frame.f_code is not TIMED_LOOP:
                frames.append(frame)
                frame = frame.f_back
            node = 0
            for outer in reversed(frames):
                node = self.child(node, outer)
            self._ticks.append((node, spent, 1))
            self._owed, self._since = 0, self._reading()
        self._arm()

    def _arm(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, self._pause)

    def _reading(self) -> int:
        """Leaves out collections, which fall on whichever line happens to fill the heap."""
        return clock_gettime_ns(self._clock) - Collections.time


@cache
def _entry_of(code: CodeType) -> int:
    return next((it.offset for it in dis.get_instructions(code) if it.opname == "RESUME"), 0)


class Tracer(Pass):
    """Counts exactly, for each stack, the lines that it runs and the functions that it calls."""

    def observe(self) -> Message:
        self._steps: Counter[int] = Counter()
        self._calls: defaultdict[str, Counter[int]] = defaultdict(Counter)
        # For each frame that is running, the stack below it.
        self._below: list[int] = []
        self._node = self._events = 0
        self._is_cut = False
        self.call()
        calls = [(name, list(counts.items())) for name, counts in self._calls.items()]
        return {"work": [(node, steps, 0) for node, steps in self._steps.items()], "calls": calls, "cut": self._is_cut}

    def start(self) -> None:
        self._below, self._node = [], 0
        if not self._is_cut:
            sys.settrace(self._follow)
            sys.setprofile(self._follow_builtin)

    def stop(self) -> None:
        sys.setprofile(None)
        sys.settrace(None)

    def _follow(self, frame: FrameType, event: str, _value: object) -> Any:
        code = frame.f_code
        if event == "call":
            if (
                frame.f_back
                and self.file_number(frame.f_back.f_code.co_filename) is not None
                and code.co_name[0] != "<"
            ):
                self._calls[getattr(code, "co_qualname", code.co_name)][self._node] += 1
            self._below.append(self._node)
        elif event == "return":
            self._node = self._below.pop()
            return None
        self._node = self.child(self._below[-1], frame)
        self._steps[self._node] += 1
        self._events += 1
        if self._events % EVENTS_BETWEEN_CLOCK_READINGS == 0 and self.is_overdue():
            self._is_cut = True
            self.stop()
        return self._follow

    def _follow_builtin(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and function.__name__ not in TRIVIAL:
            self._steps[self._node] += 1
            if self.file_number(frame.f_code.co_filename) is not None:
                self._calls[function.__qualname__][self._node] += 1


class Census(Tracer):
    """The bytes that each stack allocates.

    Python keeps no total of them. So a line is charged with how far it raised the memory in use, at its highest. That
    misses what one built-in function both allocates and frees many times over.
    """

    def observe(self) -> Message:
        self._bytes: Counter[int] = Counter()
        self._level = 0
        was_tracing = tracemalloc.is_tracing()
        tracemalloc.start()
        # Python keeps small numbers ready-made. With this, every reading is a new one, of the same size.
        self._ballast = bytearray(1024)
        try:
            is_cut = super().observe()["cut"]
        finally:
            if not was_tracing:
                tracemalloc.stop()
        return {"classes": [(node, None, 0, size) for node, size in self._bytes.items() if node], "cut": is_cut}

    def start(self) -> None:
        super().start()
        sys.setprofile(None)

    def _follow(self, frame: FrameType, event: str, value: object) -> Any:
        self._charge(frame, event)
        follow = super()._follow(frame, event, value)
        self._level = tracemalloc.get_traced_memory()[0]
        tracemalloc.reset_peak()
        return follow

    def _charge(self, frame: FrameType, event: str) -> None:
        rise = tracemalloc.get_traced_memory()[1] - self._level
        # A call has an object for its frame only because it is traced.
        self._bytes[self._node] += max(0, rise - (sys.getsizeof(frame) if event == "call" else 0))
