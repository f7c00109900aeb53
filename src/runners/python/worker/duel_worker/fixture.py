"""The `benchmark` fixture, in place of pytest-benchmark's and pytest-codspeed's."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from inspect import signature
from typing import Any

import pytest

from .targets import Call

# Is given the call, and whether the test lets it be repeated. It returns the call's result once the timing is done.
Measure = Callable[[Call, bool], Any]


class Benchmark:
    enabled = True
    disabled = skipped = has_error = cprofile = False
    cprofile_loops = cprofile_dump = cprofile_stats = None

    def __init__(self, item: pytest.Item, measure: Measure) -> None:
        self.name, self.fullname = item.name, item.nodeid
        spec = getattr(item, "callspec", None)
        self.param: str | None = spec.id if spec else None
        self.params: dict[str, object] | None = spec.params if spec else None
        mark = item.get_closest_marker("benchmark")
        self.group = mark.kwargs.get("group") if mark else None
        self.extra_info: dict[str, Any] = {}
        self.rollbacks: list[Callable[[], None]] = []
        self._measure = measure
        self._is_used = False

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        # Each plugin has its own name for the function.
        function = args[0] if args else kwargs.pop("function_to_benchmark", None) or kwargs.pop("target")
        return self._use(Call(function, args[1:], kwargs), True)

    def pedantic(
        self,
        target: Callable[..., Any],
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        setup: Callable[..., Any] | None = None,
        teardown: Callable[..., Any] | None = None,
        rounds: int = 1,
        warmup_rounds: int = 0,
        iterations: int = 1,
    ) -> Any:
        kwargs = kwargs or {}
        # pytest-codspeed gives `setup` the arguments, and pytest-benchmark does not.
        if setup and (args or kwargs) and signature(setup).parameters:
            setup = partial(setup, *args, **kwargs)
        call = Call(target, args, kwargs, setup, teardown, iterations)
        return self._use(call, setup is not None or (rounds + warmup_rounds) * iterations > 1)

    def weave(self, target: object, **options: Any) -> None:
        woven = import_module("aspectlib").weave(
            target, lambda function: lambda *a, **k: self(function, *a, **k), **options
        )
        self.rollbacks.append(woven.rollback)

    patch = weave

    @property
    def stats(self) -> None:
        """After the call, what follows is about timings that Duel does not have, so the test ends here."""
        if self._is_used:
            pytest.skip("It reads benchmark.stats")

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Satisfies `isinstance`, and type checkers that run with the tests. pytest-codspeed does the same."""
        modules = filter(None, map(sys.modules.get, ("pytest_benchmark.fixture", "pytest_codspeed.plugin")))
        return type("BenchmarkFixture", tuple(module.BenchmarkFixture for module in modules), {})

    def _use(self, call: Call, is_repeatable: bool) -> Any:
        if self._is_used:
            raise RuntimeError("The benchmark fixture can be used only once in a test.")
        self._is_used = True
        return self._measure(call, is_repeatable)


class Fixtures:
    def __init__(self, measure: Measure) -> None:
        self._measure = measure

    @pytest.fixture
    def codspeed_benchmark(self, request: pytest.FixtureRequest) -> Iterator[Benchmark]:
        benchmark = Benchmark(request.node, self._measure)
        yield benchmark
        for rollback in reversed(benchmark.rollbacks):
            rollback()

    @pytest.fixture
    def benchmark(self, codspeed_benchmark: Benchmark) -> Benchmark:
        return codspeed_benchmark

    @pytest.fixture
    def benchmark_weave(self, benchmark: Benchmark) -> Callable[..., None]:
        return benchmark.weave
