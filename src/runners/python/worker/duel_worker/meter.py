"""Takes a sample's measures, and reports the state of the interpreter during a batch of samples."""

from __future__ import annotations

import gc
import resource
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# These are bound now, because a test may freeze or patch the time module.
from time import CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID, clock_gettime_ns

from .wire import Message

# Python counts its live blocks, and not their sizes. This is a usual size.
BLOCK_BYTES = 64


def now() -> int:
    return clock_gettime_ns(CLOCK_MONOTONIC)


def children_cpu() -> int:
    """The CPU nanoseconds of the child processes that have been waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return round((usage.ru_utime + usage.ru_stime) * 1e9)


def waits() -> int | None:
    """How often this thread has given up its core to wait, where the system says."""
    return resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw if sys.platform == "linux" else None


class Collections:
    """Counts garbage collections, and the CPU nanoseconds that they take."""

    count = 0
    time = 0
    _began = 0

    @classmethod
    def note(cls, phase: str, _details: object) -> None:
        if phase == "start":
            cls._began = clock_gettime_ns(CLOCK_THREAD_CPUTIME_ID)
        else:
            cls.count += 1
            cls.time += clock_gettime_ns(CLOCK_THREAD_CPUTIME_ID) - cls._began


class Meter:
    """Adds up the measured parts of one sample."""

    def __init__(self) -> None:
        self.running = False
        self._cpu = self._wall = self._collecting = 0
        self._began = now()

    def start(self) -> None:
        self.running = True
        self._collecting -= Collections.time
        self._cpu -= children_cpu()
        self._wall -= clock_gettime_ns(CLOCK_MONOTONIC)
        self._cpu -= clock_gettime_ns(CLOCK_PROCESS_CPUTIME_ID)

    def stop(self) -> None:
        self._cpu += clock_gettime_ns(CLOCK_PROCESS_CPUTIME_ID)
        self._wall += clock_gettime_ns(CLOCK_MONOTONIC)
        self._cpu += children_cpu()
        self._collecting += Collections.time
        self.running = False

    def sample(self) -> Message:
        totals = {"cpu": self._cpu, "wall": self._wall}
        return {"totals": totals, "collecting": self._collecting, "elapsed": now() - self._began}


class Runtime:
    """Controls the garbage collector during a batch of samples."""

    def __init__(self, collector: str) -> None:
        self._held = collector == "held"
        self._collections = self._other_threads = self._waits = self._objects = 0

    @contextmanager
    def sampling(self) -> Iterator[None]:
        # All that a held sample leaves is still in the youngest generation.
        holds = self._held and gc.isenabled()
        if holds:
            gc.collect(0)
            gc.disable()
        before = self._read()
        try:
            yield
        finally:
            collections, other_threads, waited, objects = (new - old for new, old in zip(self._read(), before))
            self._collections += collections
            self._other_threads += other_threads
            self._waits += waited
            self._objects = max(self._objects, objects)
            if holds:
                gc.enable()

    def report(self) -> Message:
        """`objects` are those that outlive a sample, since only they give the collector work."""
        return {
            "collections": self._collections,
            "collectedForMalloc": False,
            "objects": self._objects,
            "mallocBytes": self._objects * BLOCK_BYTES,
            "otherThreads": self._other_threads,
            "waits": None if waits() is None else self._waits,
            "compiling": 0,
            "jitThreshold": 0,
        }

    def _read(self) -> tuple[int, int, int, int]:
        own = clock_gettime_ns(CLOCK_THREAD_CPUTIME_ID)
        others = clock_gettime_ns(CLOCK_PROCESS_CPUTIME_ID) - own + children_cpu()
        return Collections.count, others, waits() or 0, gc.get_count()[0]
