"""How a worker talks to the engine, and to the other worker."""

from __future__ import annotations

import json
import os
import select
from typing import Any

Message = dict[str, Any]


class Wire:
    """One JSON object a line, to and from the engine."""

    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self._requests = os.fdopen(descriptor, "rb")
        self._answers = os.fdopen(descriptor, "wb", closefd=False)
        # A test may patch the json module while its benchmark is open.
        self._decode, self._encode = json.JSONDecoder().decode, json.JSONEncoder().encode

    def read(self) -> Message | None:
        """The next request, or None once the engine has hung up."""
        try:
            line = self._requests.readline()
        except ConnectionResetError:
            return None
        return self._decode(line.decode()) if line else None

    def write(self, answer: Message) -> None:
        self._answers.write(f"{self._encode(answer)}\n".encode())
        self._answers.flush()

    def close(self) -> None:
        self._requests.close()


class Baton:
    """Lets two workers take turns without asking the engine. If the other dies or hangs, this one goes on alone."""

    def __init__(self, from_other: int, to_other: int) -> None:
        for descriptor in (from_other, to_other):
            os.set_inheritable(descriptor, False)
        self._from_other, self._to_other = from_other, to_other
        self._alone = False
        self.timeout = 0.0
        self.stalled = False

    def hand_over(self) -> None:
        try:
            if not self._alone:
                os.write(self._to_other, b".")
        except OSError:
            self._alone = True

    def wait(self) -> None:
        if self._alone:
            return
        try:
            self.stalled = not select.select([self._from_other], [], [], self.timeout)[0]
            self._alone = self.stalled or not os.read(self._from_other, 1)
        except OSError:
            self._alone = True
