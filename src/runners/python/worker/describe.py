"""Prints what Duel needs to know of an interpreter, as JSON on the last line."""

import json
import os
import sys
from importlib.util import find_spec

facts = {
    "path": sys.executable,
    "version": ".".join(map(str, sys.version_info[:3])),
    "implementation": sys.implementation.name,
    "prefix": sys.prefix,
    "searchPath": [folder for folder in sys.path if folder != os.path.dirname(os.path.realpath(__file__))],
    "hasPytest": find_spec("pytest") is not None,
    "hasPip": find_spec("pip") is not None,
}
print("\n" + json.dumps(facts))
