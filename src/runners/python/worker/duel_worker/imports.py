"""Makes each import of the project find this side's code, however the project was installed."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from types import ModuleType

from .wire import Message

real_folder = cache(os.path.realpath)


def real_path(file: str) -> str:
    folder, name = os.path.split(file)
    return os.path.join(real_folder(folder), name)


def is_within(folder: str, path: str) -> bool:
    return path == folder or path.startswith(folder + "/")


def loaded_files() -> list[str]:
    """The files of the modules that have been imported. An ordinary look-up would make a lazy module load."""
    modules = [module for module in list(sys.modules.values()) if issubclass(type(module), ModuleType)]
    files = [object.__getattribute__(module, "__dict__").get("__file__") for module in modules]
    return [file for file in files if isinstance(file, str) and os.path.isabs(file)]


class Places:
    """Where one side's code is, and where other copies of the project are. See launch.ts."""

    def __init__(self, given: Message) -> None:
        self.tree: str = given["tree"]
        self.root: str = given["root"]
        self.other_tree: str = given["otherTree"]
        self.checkouts: list[str] = given["checkouts"]
        self.libraries: list[str] = given["libraries"]
        self.copies: list[str] = given["copies"]
        self.search_path: list[str] = given["searchPath"]
        self.version_file = re.compile(given["versionFile"])

    def home_of(self, file: str) -> str | None:
        """The tree, or the installed copy, that a file of the project is part of. These may lie in one another."""
        real = real_path(file)
        folders = [self.tree, *self.checkouts, *self.copies, *self.libraries]
        nearest = max((folder for folder in folders if is_within(folder, real)), key=len, default=None)
        return None if nearest in self.libraries else nearest

    def is_project(self, file: str) -> bool:
        return os.path.isabs(file) and self.home_of(file) is not None

    def is_own(self, file: str) -> bool:
        return os.path.isabs(file) and self.home_of(file) == self.tree

    def is_generated(self, file: str) -> bool:
        """Whether a build makes this file, so that a tree which has had none lacks it."""
        return file.endswith(tuple(EXTENSION_SUFFIXES)) or self.version_file.search(file) is not None


def spec_from_others(own: object, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """What the finders after `own` make of a module."""
    finders = sys.meta_path[[id(finder) for finder in sys.meta_path].index(id(own)) + 1 :]
    specs = (finder.find_spec(name, path, None) for finder in finders if hasattr(finder, "find_spec"))
    return next((spec for spec in specs if spec), None)


class OwnCode:
    """The first of the import system's finders. It corrects what the others find."""

    def __init__(self, places: Places) -> None:
        self._places = places

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = spec_from_others(self, name, path)
        if spec is None:
            return self._borrow(name, path)
        home = self._places.home_of(spec.origin) if spec.has_location and spec.origin else None
        if home is None or spec.origin is None:
            return spec
        inner = real_path(spec.origin)[len(home) :]
        if home == self._places.tree:
            return self._source_of_compiled(name, inner) or spec
        if home in self._places.checkouts and os.path.isfile(self._places.tree + inner):
            return self._source_of_compiled(name, inner) or spec_from_file_location(name, self._places.tree + inner)
        if self._places.is_generated(spec.origin):
            return self._source_of_compiled(name, inner) or spec
        message = f"No module named {name!r} in this version. {spec.origin} belongs to another copy of the project"
        raise ModuleNotFoundError(message, name=name)

    def _borrow(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """Finds a generated module of the project's in the user's checkout, or else in an installed copy."""
        places = self._places
        own = [folder for folder in path or places.search_path if places.is_own(os.path.join(folder, "module"))]
        folders = [top + real_folder(folder)[len(places.tree) :] for top in places.checkouts for folder in own]
        for copy in places.copies if own else []:
            package = os.path.join(os.path.dirname(copy), *name.split(".")[:-1])
            folders += [package] if is_within(copy, package) else []
        spec = PathFinder.find_spec(name, folders)
        return spec if spec and spec.origin and places.is_generated(spec.origin) else None

    def _source_of_compiled(self, name: str, inner: str) -> ModuleSpec | None:
        """Cython and mypyc compile Python files. If only one side has been compiled, both run the Python file."""
        folder, file = os.path.split(inner)
        source = f"{self._places.tree}{folder}/{file.partition('.')[0]}.py".replace("//", "/")
        if not file.endswith(tuple(EXTENSION_SUFFIXES)) or not os.path.isfile(source):
            return None
        both = all(os.path.isfile(tree + inner) for tree in (self._places.tree, self._places.other_tree))
        return None if both else spec_from_file_location(name, source)
