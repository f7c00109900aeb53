"""Puts failures into words."""

from __future__ import annotations

import os
import traceback

from .wire import Message

FRAMES_SHOWN = 8
HARNESS = ("/duel_worker/", "/_pytest/", "/pluggy/", "/importlib/", "<frozen importlib")


class Unfit(Exception):
    """A test gave nothing to time. Its message needs no traceback."""


def describe(error: BaseException) -> str:
    """The error, and then the lines that led to it from the innermost, without Duel's and pytest's."""
    if isinstance(error, Unfit):
        return str(error)
    # pytest wraps what a test file or a conftest.py raises as it is imported.
    while type(error).__module__.startswith("_pytest") and error.__cause__:
        error = error.__cause__
    frames = [
        it for it in traceback.extract_tb(error.__traceback__) if not any(part in it.filename for part in HARNESS)
    ]
    root = os.environ.get("PWD", "") + "/"
    lines = [f"  {it.filename.removeprefix(root)}:{it.lineno} in {it.name}: {it.line}" for it in reversed(frames)]
    return "\n".join([f"{type(error).__name__}: {error}".removesuffix(": "), *lines[:FRAMES_SHOWN]])


def failure(error: BaseException) -> Message:
    return {"error": describe(error), "fault": "code"}
