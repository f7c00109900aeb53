"""Finds out which changed lines the benchmarks run. It answers the steps of src/runners/workers/reach/protocol.ts."""

from __future__ import annotations

import builtins
import os
import sys
from dataclasses import dataclass, field
from types import CodeType, FrameType

from .imports import loaded_files, real_path
from .meter import Meter, children_cpu, waits
from .probes import HIT, compile_with_probes
from .targets import Target
from .wire import Message


@dataclass
class Probe:
    """When the statement on some changed lines was seen to run: in a timed call, aside from one, or in an import."""

    lines: list[int]
    measured: bool = False
    aside: bool = False
    loading: bool = False


@dataclass
class Source:
    lines: list[int]
    probes: list[Probe] = field(default_factory=list)
    reported: set[int] = field(default_factory=set)
    is_compiled: bool = False

    def ran(self) -> set[int]:
        return {line for probe in self.probes if probe.measured for line in probe.lines}

    def missed(self) -> set[int]:
        """A line that runs only as its file is imported could not have run in a timed call."""
        return {line for probe in self.probes if probe.aside or not probe.loading for line in probe.lines} - self.ran()


class Reach:
    def __init__(self) -> None:
        self._sources: dict[str, Source] = {}
        self._probes: list[Probe] = []
        self._meter = Meter()
        self._has_started = self._reached = self._has_forked = self._is_warm = False
        self._calls = self._children = 0

    def follow(self, step: Message) -> Message:
        self._sources = {file["path"]: Source(file["lines"]) for file in step["files"]}
        setattr(builtins, HIT, self._hit)
        os.register_at_fork(after_in_parent=lambda: setattr(self, "_has_forked", True))
        return {}

    def compile(self, text: bytes, path: str) -> CodeType | None:
        """The code of a followed file, with its probes."""
        source = self._sources.get(os.path.realpath(path)) if self._sources else None
        if source is None:
            return None

        def register(lines: list[int]) -> int:
            self._probes.append(Probe(lines))
            source.probes.append(self._probes[-1])
            return len(self._probes) - 1

        code = compile_with_probes(text, path, source.lines, register)
        source.is_compiled = True
        return code

    def start(self) -> None:
        self._has_started, self._reached = True, False
        self._calls, self._children = 0, children_cpu()

    def sample(self, target: Target, step: Message) -> Message:
        samples: list[Message] = []
        before = waits()
        while len(samples) < step["count"] and not self._is_complete():
            self._meter = Meter()
            self._is_warm = self._calls > 0
            self._calls += step["n"]
            target.sample(step["n"], self._meter)
            samples.append(self._meter.sample())
        waited = before is None or waits() != before
        return {"samples": samples, "calls": self._calls, "waited": waited, "complete": self._is_complete()}

    def finish(self) -> Message:
        """Probes do not report from another process. A forked one may outlive the benchmark that made it."""
        ran = [sorted(source.ran() - source.reported) for source in self._sources.values()]
        for source in self._sources.values():
            source.reported = source.ran()
        return {"ran": ran, "reached": self._reached, "unseen": self._has_forked or children_cpu() > self._children}

    def missed(self) -> Message:
        loaded = {os.path.splitext(real_path(file))[0].partition(".cpython")[0] for file in loaded_files()}
        return {"missed": [self._missed_in(path, path.removesuffix(".py") in loaded) for path in self._sources]}

    def _missed_in(self, path: str, is_loaded: bool) -> list[int] | None:
        """None for a file that was loaded without probes, as when it is compiled to an extension."""
        source = self._sources[path]
        if not source.is_compiled:
            if is_loaded:
                return None
            try:
                with open(path, "rb") as file:
                    self.compile(file.read(), path)
            except (SyntaxError, ValueError, OSError):
                return None
        return sorted(source.missed())

    def _is_complete(self) -> bool:
        return self._reached and all(source.is_compiled and not source.missed() for source in self._sources.values())

    def _hit(self, number: int) -> None:
        probe = self._probes[number]
        is_timed = self._meter.running
        # Reading the stack is slow, so it is not read for what is already known.
        is_known = (probe.measured and self._reached) if is_timed else probe.aside
        if is_known:
            return
        # An import in the first call is a lazy one. An import in a later call is part of what the benchmark times.
        if not self._has_started or (not (is_timed and self._is_warm) and _is_importing(sys._getframe(1))):
            probe.loading = True
        elif is_timed:
            probe.measured = self._reached = True
        else:
            probe.aside = True


def _is_importing(frame: FrameType | None) -> bool:
    while frame and frame.f_code.co_name != "exec_module":
        frame = frame.f_back
    return frame is not None
