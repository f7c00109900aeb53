"""Says which requirements the installed packages do not meet. It uses `packaging`, which pytest depends on.

unmet.py JSON           those of a list of requirements
unmet.py JSON FOLDER    those of the packages in a folder, which comes before the installed ones

It prints JSON on the last line.
"""

import json
import sys
from importlib import metadata

from packaging.requirements import InvalidRequirement, Requirement


def is_unmet(text: str) -> bool:
    try:
        wanted = Requirement(text)
        if wanted.marker and not wanted.marker.evaluate({"extra": ""}):
            return False
        version = metadata.version(wanted.name)
    except InvalidRequirement:
        return False
    except metadata.PackageNotFoundError:
        return True
    return bool(wanted.url) or not wanted.specifier.contains(version, prereleases=True)


folders = sys.argv[2:]
sys.path[:0] = folders
needed = [text for package in metadata.distributions(path=folders) for text in package.requires or []]
print("\n" + json.dumps([text for text in [*json.loads(sys.argv[1]), *needed] if is_unmet(text)]))
