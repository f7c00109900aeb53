"""Keeps the garbage collector away from what imports and set-ups make.

It would otherwise take half of a set-up's time, and charge one test's garbage to the calls of another.
"""

from __future__ import annotations

import gc
import resource
import sys

# The new objects that start a collection while nothing is timed. Python's own number is 700 or 2,000.
SELDOM = 250_000
# Earlier tests' garbage is collected whenever the peak of memory has grown by this much.
MOST_GROWTH = 256 * 2**20


def _peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


class Collector:
    def __init__(self) -> None:
        self._threshold = gc.get_threshold()[0]
        self._peak: int | None = None

    def begin_set_up(self) -> None:
        if self._peak and _peak_bytes() > self._peak + MOST_GROWTH:
            gc.unfreeze()
            gc.collect()
            self._peak = _peak_bytes()
        # A project may turn the collector off with 0.
        if 0 < gc.get_threshold()[0] < SELDOM:
            self._threshold = gc.get_threshold()[0]
            gc.set_threshold(SELDOM)

    def end_set_up(self) -> None:
        gc.freeze()
        self._peak = self._peak or _peak_bytes()
        # A threshold that the project has set meanwhile stays.
        if gc.get_threshold()[0] == SELDOM:
            gc.set_threshold(self._threshold)


collector = Collector()
