"""Decides what a best result is kept under, so that a modded game never replaces the original's.

Each game's originals.txt holds a fingerprint of its rules and of each of its levels, as they were shipped.
A record's name is the level's name, then the level's fingerprint unless it is a shipped level, and then
the rules' fingerprint if they are modded. For example: "hall a70d3be9a884 mod 0123456789ab".
"""

import codecs
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from common.game_info import GameInfo
from common.levels import seeds
from common.levels.errors import LevelError
from common.mods.fingerprint import code_fingerprint, short_hash
from common.simulation import Simulation, Trial
from common.storage.saved import Saved

# Whether a record, given by its name and result, is known to have been set on a simulation's level
RecordCheck = Callable[[Any, str, float], bool]


def level_fingerprint(rules: Simulation[Any]) -> str:
    return short_hash(rules.identity().encode(errors="replace"))


def as_recorded(info: GameInfo, level: Path) -> Path:
    """A built-in level that has been renamed keeps its records, and its ghosts, under its former name."""
    return level.with_name(dict(info.former_names).get(level.name, level.name))


def list_originals(info: GameInfo) -> str:
    """What originals.txt should hold."""
    levels = info.built_in_levels()
    lines = [f"{level_fingerprint(info.load(path, 0))} {as_recorded(info, path).name}" for path in levels]
    return "\n".join([f"{code_fingerprint(info)} code", *lines, ""])


def file_fingerprints(level: Path) -> set[str]:
    """A level's fingerprints as release 0.2.0 made them: of its bytes, with any BOM or final blank lines."""
    try:
        data = level.read_bytes().replace(b"\r\n", b"\n")
    except OSError:
        return set()
    text = data.removeprefix(codecs.BOM_UTF8)
    texts = [text, *(text.rstrip(b"\n") + b"\n" * count for count in range(4))]
    return {short_hash(mark + text) for mark in (b"", codecs.BOM_UTF8) for text in texts}


class Records:
    """One game's best results. Make a new one whenever the code is loaded."""

    def __init__(self, info: GameInfo, saved: Saved, rules: Simulation[Any]) -> None:
        self.info, self.saved = info, saved
        listing = info.folder / "originals.txt"
        self.originals = listing.read_text("utf-8").splitlines() if listing.exists() else []
        self.names: dict[tuple[Path, bytes], str] = {}  # a cache of name_of(), by a level's path and bytes
        self.mod = ""
        if rules.identity():  # a game whose levels have no identity keeps no records
            code = code_fingerprint(info)
            self.mod = "" if f"{code} code" in self.originals else f" mod {code}"

    @property
    def results(self) -> dict[str, float]:
        """All of the game's best results, by record name."""
        return self.saved.contents.best.get(self.info.command, {})

    def name_of(self, level: Path, rules: Simulation[Any]) -> str:
        """A level's record name. A shipped level's has no fingerprint, so it lasts into later releases."""
        fingerprint, level = level_fingerprint(rules), as_recorded(self.info, level)
        shipped = f"{fingerprint} {level.name}" in self.originals
        return level.stem + ("" if shipped else f" {fingerprint}") + self.mod

    def may_have_best(self, level: Path) -> bool:
        """Whether any record has a level's name. This is quick, because the level is not loaded."""
        return any(f"{name} ".startswith(f"{level.stem} ") for name in self.results)

    @Trial()
    def best(self, level: Path, was_set_on: RecordCheck) -> float | None:
        """A level's best result, for the menu. The level is loaded only if a record has its name."""
        if not self.may_have_best(level):
            return None
        try:
            key = level, level.read_bytes()
            if key not in self.names:
                rules = self.info.load(level, 0)
                self.adopt(level, rules, was_set_on)
                self.names[key] = self.name_of(level, rules)
        except (OSError, LevelError):  # opening the level will say what is wrong with it
            return None
        day = f" {seeds.day_variant(seeds.today())}" if level.name == self.info.daily_level else ""
        return self.results.get(self.names[key] + day)

    def adopt(self, level: Path, rules: Simulation[Any], was_set_on: RecordCheck) -> None:
        """Copy in the results that a level earned under another file name, or under release 0.2.0."""
        name = self.name_of(level, rules)
        fingerprints = {level_fingerprint(rules), *file_fingerprints(level)}
        # The level's name, its fingerprint, this game's mod and no other, and any variant
        pattern = re.compile(rf"(.*?)(?<! mod) ([0-9a-f]{{12}}){self.mod}((?! mod )(?: .*)?)")
        for earlier, result in list(self.results.items()):
            if not (found := pattern.fullmatch(earlier)):
                continue
            stem, fingerprint, variant = found.groups()
            if result >= self.results.get(name + variant, math.inf):
                continue
            same_name = stem == level.stem and not variant
            if fingerprint in fingerprints or (same_name and was_set_on(rules, earlier, result)):
                self.saved.record(self.info.command, name + variant, result)
