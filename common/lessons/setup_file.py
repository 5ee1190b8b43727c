"""Reads a lesson's lab.toml, which chooses what the lab shows."""

from collections.abc import Collection
from difflib import SequenceMatcher
from pathlib import Path

from common.lab.rows import SYSTEM
from common.lab.setup import LabSetup
from common.levels.errors import LevelError
from common.levels.tables import make
from common.levels.toml.document import TomlDocument


def read_setup(file: Path, bodies: Collection[str] | None = None) -> LabSetup:
    """Raises LevelError, with the line, for any fault. `bodies` are the names that it may use, if known."""
    document = TomlDocument.read(file)
    with document.locating_errors():
        setup = make(LabSetup, document.tables())
        if bodies is not None:
            check_names("chosen", [setup.chosen] if setup.chosen else [], [*bodies, SYSTEM])
            check_names("bodies", setup.bodies, [*bodies, SYSTEM])
    return setup


def check_names(key: str, names: Collection[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            guess = max(known, key=lambda one: SequenceMatcher(None, one.lower(), name.lower()).ratio())
            raise LevelError(f'nothing in the level is called "{name}" (did you mean "{guess}"?)', key=key)
