"""Keeps the project's compiled files by their content, apart from its trees.

Python's own cache would be warm in a checkout and cold in the baseline, which leaves the sides with different heaps. It
also trusts a file whose size and second of writing are unchanged, as they can be between two commits.
"""

from __future__ import annotations

import _imp
import contextlib
import marshal
import os
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source, source_hash
from types import CodeType

from .imports import Places

Compile = Callable[[bytes, str], "CodeType | None"]


def install(places: Places, folder: str, instead: Compile) -> None:
    """`instead` may compile a file in its own way."""
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        # A subclass, such as a runtime type checker's, compiles other code from the same text.
        if type(loader) is not SourceFileLoader or not (places.is_own(loader.path) or _is_never_kept(loader.path)):
            return usual(loader, fullname)
        source = loader.get_data(loader.path)
        return instead(source, loader.path) or _compiled(source, loader.path, folder)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def _is_never_kept(path: str) -> bool:
    """uv installs no bytecode, and many images forbid writing it. Each worker would then compile every library."""
    return sys.dont_write_bytecode and not os.path.exists(cache_from_source(path))


def _compiled(source: bytes, path: str, folder: str) -> CodeType:
    # The hash depends on the version of the bytecode too.
    file = os.path.join(folder, f"{source_hash(source).hex()}.{sys.flags.optimize}")
    try:
        with open(file, "rb") as kept:
            code: CodeType = marshal.loads(kept.read())
    except (OSError, EOFError, ValueError):
        data = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
        with contextlib.suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            with open(f"{file}.{os.getpid()}", "wb") as part:
                part.write(data)
            os.replace(part.name, file)
        code = marshal.loads(data)
    _imp._fix_co_filename(code, path)  # type: ignore[attr-defined]
    return code
