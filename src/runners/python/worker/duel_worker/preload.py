"""Imports pytest and its plugins once for many pairs, which is most of the time that a round would take to start."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from importlib.machinery import ModuleSpec, PathFinder

from .imports import Places, spec_from_others

# These take half of the time that importing pytest does. They still help a project that pytest itself imports.
STANDARD = (
    "argparse asyncio dataclasses decimal difflib inspect logging pdb tempfile unittest uuid xml.etree.ElementTree"
)


class DiffersBySide(BaseException):
    """An import reached a module of which each side has its own. An `except ImportError` must not catch this."""


class Guard:
    """Stops the import of the project's own code, and of any dependency that the sides have in other versions."""

    def __init__(self, sides: list[Places]) -> None:
        self._sides = sides

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = spec_from_others(self, name, path)
        for side in self._sides:
            own = PathFinder.find_spec(name, side.search_path) if path is None else None
            # A folder with no __init__.py gives way to a package of its name.
            if own and (own.origin or not (spec and spec.origin)):
                raise DiffersBySide
            if spec and spec.origin and side.is_project(spec.origin):
                raise DiffersBySide
        return spec


def preload() -> None:
    guard = Guard([Places(side) for side in json.loads(os.environ["DUEL_PYTHON_SIDES"])])
    sys.meta_path.insert(0, guard)
    for name in STANDARD.split():
        _try_import(name)
    if _try_import("duel_worker.plugin") and not os.environ.get("PYTEST_DISABLE_PLUGIN_AUTOLOAD"):
        for package in metadata.distributions():
            for entry in package.entry_points:
                if entry.group == "pytest11":
                    _try_import(entry.module)
        # pytest imports these as it starts.
        for name in import_module("_pytest.config").default_plugins:
            _try_import(f"_pytest.{name}")
    sys.meta_path.remove(guard)


def _try_import(name: str) -> bool:
    """Whatever goes wrong is left for the workers, which import the module again and report it."""
    before = set(sys.modules)
    try:
        import_module(name)
    except (DiffersBySide, Exception):
        # A package that is imported again would not be given the submodules that outlived it.
        for added in sorted(set(sys.modules) - before):
            if "." in added and added.rpartition(".")[0] not in sys.modules:
                del sys.modules[added]
        return False
    return True
