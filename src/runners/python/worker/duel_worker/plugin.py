"""Starts pytest with the project's own settings, and collects the benchmarks."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Generator
from importlib.util import find_spec
from typing import Any

import pytest
from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

from .errors import describe
from .fixture import Fixtures
from .tests import Tests, uses_fixture
from .wire import Message

# Their options and hooks stay, since the project's settings may name them.
REPLACED = re.compile(r"pytest_(benchmark|codspeed|speed)\b")

# Options that would slow the calls, move them to other processes, leave benchmarks out or write reports.
OVERRIDDEN: dict[str, object] = {
    **{"cov_source": [], "numprocesses": 0, "dist": "no", "tx": [], "looponfail": False, "usepdb": False},
    **{"lf": False, "stepwise": False, "maxfail": 0, "doctestmodules": False, "xmlpath": None, "htmlpath": None},
    # pytest-randomly would give each side its own seed.
    **{"randomly_seed": 0, "randomly_reorganize": False},
    # A conftest.py may read these to decide what to skip.
    **{"benchmark_only": True, "benchmark_enable": True, "benchmark_disable": False, "benchmark_skip": False},
    "codspeed": True,
}

# A project may keep its benchmarks out of ordinary runs with -m or -k.
ABOUT_BENCHMARKS = re.compile("bench|perf|codspeed", re.IGNORECASE)

MARKS = ("benchmark", "codspeed_benchmark")

Wrapper = Generator[None, Any, None]


class Plugin:
    def __init__(self, request: Message, serve: Callable[[Tests, Message], None]) -> None:
        """`serve` is called once the files are collected, with the answer to the request to load."""
        self.error: str | None = None
        self.has_served = False
        self._root: str = request["root"]
        self._request = request
        self._serve = serve
        self._tests = Tests()
        self._failures: dict[str, str] = {}
        # By file, why a test or the whole file is left out. That is worth saying only if nothing else is left.
        self._left_out: dict[str, str] = {}

    def run(self) -> None:
        scratch = os.path.join(self._request["scratch"], f"{os.getpid():08}")
        options = [
            "-qq",
            "--tb=no",
            "--capture=no",
            "--assert=plain",
            f"--basetemp={scratch}",
            f"-ocache_dir={scratch}-cache",
        ]
        # The baseline lies inside the checkout, whose conftest.py is not its own.
        bounds = [f"--rootdir={self._root}", f"--confcutdir={self._request['places']['tree']}"]
        # These two collect garbage again and again as the session ends.
        unwanted = ["-pno:unraisableexception", "-pno:threadexception"]
        files = [f"./{file}" for file in self._request["files"] if os.path.exists(file)]
        pytest.main([*options, *bounds, *unwanted, *files], plugins=[self, self._tests])
        shutil.rmtree(scratch, ignore_errors=True)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_parse(self) -> Wrapper:
        self._note((yield))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Wrapper:
        _override(early_config.known_args_namespace)
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Wrapper:
        _override(config.option)
        manager = config.pluginmanager
        for plugin in manager.get_plugins():
            if REPLACED.match(getattr(plugin, "__name__", "")):
                manager.unregister(plugin)
        # A conftest.py may skip the benchmarks, or supply a dummy fixture, if no plugin has this name.
        is_taken = manager.is_blocked("benchmark") or manager.has_plugin("benchmark")
        manager.register(Fixtures(self._tests.measure), None if is_taken else "benchmark")
        for mark in MARKS:
            config.addinivalue_line("markers", f"{mark}: a benchmark")
        self._note((yield))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection(self) -> Wrapper:
        self._note((yield))

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = self.error or describe(excinfo.value)

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            # The error of a folder's conftest.py counts for each file in the folder.
            files = [file for file in self._request["files"] if (node.config.rootpath / file).is_relative_to(node.path)]
            self._failures.update(dict.fromkeys(files, describe(call.excinfo.value)))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped and isinstance(report.longrepr, tuple):
            self._left_out[report.nodeid.partition("::")[0]] = report.longrepr[2]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        items = self._tests.items
        for item in filter(_is_benchmark, session.items):
            if reason := _why_left_out(item):
                self._left_out.setdefault(self._file(item), reason)
            else:
                items[self._name(item)] = item
        if not items:
            self._failures = {**self._left_out, **self._failures}
        suite = (
            {"benchmarks": [self._definition(item) for item in items.values()]} if self._request["describe"] else None
        )
        failures = [{"file": file, "error": error} for file, error in self._failures.items()]
        self.has_served = True
        self._serve(self._tests, {"suite": suite, "failures": failures})
        return True

    def _file(self, item: pytest.Item) -> str:
        return os.path.relpath(item.path, self._root)

    def _name(self, item: pytest.Item) -> str:
        return f"{self._file(item)}::{item.nodeid.partition('::')[2]}"

    def _definition(self, item: pytest.Item) -> Message:
        line = item.location[1]
        place = {"file": self._file(item), "line": None if line is None else line + 1}
        return {"kind": "python", "name": self._name(item), **place, "limit": None}

    def _note(self, outcome: Any) -> None:
        if outcome.excinfo:
            self.error = self.error or describe(outcome.excinfo[1])


def _override(options: object) -> None:
    for name, value in OVERRIDDEN.items():
        if hasattr(options, name):
            setattr(options, name, value)
    for name in ("markexpr", "keyword"):
        if ABOUT_BENCHMARKS.search(getattr(options, name, "")):
            setattr(options, name, "")


def _is_benchmark(item: pytest.Item) -> bool:
    return uses_fixture(item) or any(map(item.get_closest_marker, MARKS))


def _why_left_out(item: pytest.Item) -> str | None:
    if mark := evaluate_skip_marks(item) or evaluate_xfail_marks(item):
        return f"Skipped: {mark.reason or 'xfail'}"
    if uses_fixture(item) or item.get_closest_marker("codspeed_benchmark"):
        return None
    if find_spec("pytest_benchmark") and not find_spec("pytest_codspeed"):
        return "With pytest-benchmark alone, the mark only configures the fixture. Install pytest-codspeed."
    return None
