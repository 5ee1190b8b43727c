"""Decides what a best result is kept under, so that a modded game never replaces the original's.

Each game's originals.txt holds a fingerprint of its code and of each of its levels, as they were shipped.
"""

import hashlib
from pathlib import Path

from common.about import About
from common.assets import PACK

SHARED_RULES = ("common/kinematics.py", "common/simulation.py")


def fingerprint(*paths: Path) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))  # git may change the line endings
    return digest.hexdigest()[:12]


def code_fingerprint(about: About) -> str:
    code = [path for path in about.code() if path.name != "play.py"]
    return fingerprint(*sorted(code, key=Path.as_posix), *(PACK / name for name in SHARED_RULES))


def list_originals(about: About) -> str:
    """What originals.txt should hold."""
    lines = [f"{fingerprint(path)} {path.name}" for path in about.built_in_levels()]
    return "\n".join([f"{code_fingerprint(about)} code", *lines, ""])


class RecordNames:
    """Make a new one whenever the code is loaded."""

    def __init__(self, about: About) -> None:
        listing = about.folder / "originals.txt"
        self.originals = listing.read_text("utf-8").splitlines() if listing.exists() else []
        code = code_fingerprint(about)
        self.mod = "" if f"{code} code" in self.originals else f" mod {code}"

    def of(self, level: Path) -> str:
        """A shipped level goes by its name alone, so its record carries over into later releases."""
        text = fingerprint(level)
        return level.stem + ("" if f"{text} {level.name}" in self.originals else f" {text}") + self.mod
