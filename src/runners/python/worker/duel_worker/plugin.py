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
REPLACED = ["benchmark", "codspeed", "speed"]

# Options that would slow the calls, move them to other processes, leave benchmarks out or write reports.
OVERRIDDEN: dict[str, object] = {
    **{"cov_source": [], "numprocesses": 0, "dist": "no", "tx": [], "looponfail": False, "usepdb": False},
    **{"lf": False, "stepwise": False, "maxfail": 0, "doctestmodules": False, "xmlpath": None, "htmlpath": None},
    # pytest-randomly would give each side its own seed.
    **{"randomly_seed": 0, "randomly_reorganize": False},
    # A conftest.py may read these to decide what to skip.
    **{"benchmark_only": True, "benchmark_enable": True, "benchmark_disable": False, "benchmark_skip": False},
}

# A project may keep its benchmarks out of ordinary runs with -m or -k.
ABOUT_BENCHMARKS = re.compile("bench|perf|codspeed", re.IGNORECASE)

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
        for name in filter(config.pluginmanager.has_plugin, REPLACED):
            config.pluginmanager.unregister(name=name)
        config.pluginmanager.register(Fixtures(self._tests.measure))
        for mark in ("benchmark", "codspeed_benchmark"):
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

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        # Only pytest-codspeed times a whole test for its mark.
        marks_count = find_spec("pytest_codspeed") is not None or find_spec("pytest_benchmark") is None
        items = {self._name(item): item for item in session.items if _is_benchmark(item, marks_count)}
        self._tests.items = items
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


def _is_benchmark(item: pytest.Item, marks_count: bool) -> bool:
    is_marked = item.get_closest_marker("codspeed_benchmark") or (marks_count and item.get_closest_marker("benchmark"))
    return bool(uses_fixture(item) or is_marked) and not (evaluate_skip_marks(item) or evaluate_xfail_marks(item))
