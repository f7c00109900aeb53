"""What a test asks to have timed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from typing import Any, Protocol

from .meter import Meter


class Target(Protocol):
    def sample(self, n: int, meter: Meter) -> None:
        """Makes `n` calls, with the meter running for them alone."""


@dataclass
class Call:
    """A function with its arguments, as `benchmark` and `benchmark.pedantic` are given it."""

    function: Callable[..., Any]
    args: Sequence[Any] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)
    # It runs before each call, and may return the `(args, kwargs)` for it.
    setup: Callable[[], Any] | None = None
    # It runs after every `iterations` calls.
    teardown: Callable[..., Any] | None = None
    iterations: int = 1
    # The first call's result, once there is one.
    results: list[Any] = field(default_factory=list)

    def sample(self, n: int, meter: Meter) -> None:
        while n > 0:
            calls = min(n, self.iterations) if self.setup or self.teardown else n
            args, kwargs = (self.setup and self.setup()) or (self.args, self.kwargs)
            call = partial(self.function, *args, **kwargs) if args or kwargs else self.function
            self._repeat(call, calls, meter)
            if self.teardown:
                self.teardown(*args, **kwargs)
            n -= calls

    def _repeat(self, call: Callable[[], Any], calls: int, meter: Meter) -> None:
        is_first = not self.results
        rest = repeat(None, calls - is_first)
        meter.start()
        try:
            if is_first:
                self.results.append(call())
            for _ in rest:
                call()
        finally:
            meter.stop()
