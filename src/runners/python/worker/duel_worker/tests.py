"""Runs a test as far as its call of `benchmark`, and holds it there while the engine takes samples.

The server is a generator for that reason. It yields the name of a test to run, and is resumed from inside the fixture
with the target. It then yields None to let the test go on, and is resumed when the test has ended.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Optional, Union

import pytest
from _pytest.runner import runtestprotocol

from .errors import Unfit
from .meter import Meter
from .targets import Call, Target

# What the server is resumed with: the target, what a test raised, or None for a test that has ended well.
Outcome = Union[Target, BaseException, None]
Conversation = Generator[Optional[str], Outcome, None]


def uses_fixture(item: pytest.Item) -> bool:
    return not {"benchmark", "codspeed_benchmark"}.isdisjoint(getattr(item, "fixturenames", ()))


class Tests:
    def __init__(self) -> None:
        self.items: dict[str, pytest.Item] = {}
        self._error: BaseException | None = None
        self._on_call: Callable[[Call, bool], None] = self._hold
        self._is_held = self._is_single = False

    def converse(self, server: Conversation) -> None:
        """Runs the tests that the server names, until it ends."""
        self._server = server
        name = self._resume(None)
        while name is not None:
            outcome = self._open(name)
            if isinstance(outcome, Rerun):
                self._resume(outcome)
                outcome = None
            name = self._resume(outcome)

    def measure(self, call: Call, is_repeatable: bool) -> Any:
        self._on_call(call, is_repeatable)
        if not call.results:
            call.sample(1, Meter())
        return call.results[0]

    def run(self, item: pytest.Item, on_call: Callable[[Call, bool], None]) -> BaseException | None:
        """Runs a test to its end, and returns the first thing that it raised. Wider fixtures stay for the next test."""
        self._error, self._on_call = None, on_call
        try:
            item.session._setupstate.teardown_exact(item)
        except Exception as error:
            return error
        # This leaves out the plugins that wrap a whole test, to give it a timeout or to record its warnings.
        runtestprotocol(item, log=False, nextitem=item.parent)  # type: ignore[arg-type]
        return self._error

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        yield
        if call.excinfo and not self._error:
            error = call.excinfo.value
            is_missing = isinstance(error, pytest.FixtureLookupError) and not error.msg
            self._error = Unfit(f"There is no fixture named {error.args[0]}.") if is_missing else error

    def _open(self, name: str) -> Outcome:
        item = self.items.get(name)
        if item is None:
            return Unfit("pytest does not collect this test here, or it is skipped.")
        if not uses_fixture(item) and "runtest" not in vars(item):
            item.runtest = partial(self._measure_whole, item, item.runtest)  # type: ignore[method-assign]
        self._is_held = self._is_single = False
        error = self.run(item, self._hold)
        is_skipped = isinstance(error, pytest.skip.Exception)
        if self._is_single:
            return Rerun(self, item)
        if self._is_held and error and not is_skipped:
            # The test was given its first result, which later calls may have outdated. Now it makes only one.
            error = self.run(item, lambda *_: None)
        if self._is_held:
            return None if isinstance(error, pytest.skip.Exception) else error
        if is_skipped:
            return Unfit(f"The test was skipped: {error}")
        return error or Unfit("The test did not call benchmark.")

    def _measure_whole(self, item: pytest.Item, runtest: Callable[[], None]) -> None:
        """A plain function is called directly, since pytest's hooks take longer than many tests do."""
        if type(item) is pytest.Function and not inspect.iscoroutinefunction(item.obj):
            self.measure(Call(item.obj, (), {name: item.funcargs[name] for name in item._fixtureinfo.argnames}), True)
        else:
            self.measure(Call(runtest), True)

    def _hold(self, call: Call, is_repeatable: bool) -> None:
        if not is_repeatable:
            self._is_single = True
            pytest.skip("It will be run again for each call")
        self._is_held = True
        self._resume(call)

    def _resume(self, outcome: Outcome) -> str | None:
        try:
            return self._server.send(outcome)
        except StopIteration:
            return None


class Rerun:
    """A target that its test calls only once, as it may use up its input. Each call gets a new run of the test."""

    def __init__(self, tests: Tests, item: pytest.Item) -> None:
        self._tests, self._item = tests, item

    def sample(self, n: int, meter: Meter) -> None:
        for _ in range(n):
            error = self._tests.run(self._item, lambda call, _: call.sample(1, meter))
            if error and not isinstance(error, pytest.skip.Exception):
                raise error
