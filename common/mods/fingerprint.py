"""Tells a modded game from the original, by a hash of the code that decides how it plays.

That code is the level loader, the entities, and whatever they import from the game. Nothing there imports the
HUD or the camera, so those do not count. Nor do comments, docstrings and blank lines.
"""

import hashlib
import os
from functools import lru_cache
from pathlib import Path

from common.folders import LAYERS
from common.game_info import GameInfo
from common.mods.layers import entity_files
from common.mods.source import code_of, imported_by


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def rule_files(info: GameInfo) -> set[Path]:
    """The files that decide how a game plays."""
    pack, entities = info.folder.parent, info.folder / "entities"
    imports = {file: imported_by(file, pack) for file in entities.glob("[!.]*.py")}
    # A file that imports nothing from the pack is no entity, even in that folder.
    waiting = [file for file in imports if imports[file]]
    waiting.append(pack.joinpath(*info.loader.partition(":")[0].split(".")).with_suffix(".py"))
    own: dict[Path, set[Path]] = {}
    inside = f"{info.folder}{os.sep}"  # comparing text is many times quicker than Path.is_relative_to()
    while waiting:
        if (file := waiting.pop()) not in own:
            own[file] = imports.get(file) or imported_by(file, pack)
            waiting += [other for other in own[file] if str(other).startswith(inside)]
    # A module of common counts only if both the rules and the entities import it, as with kinematics.
    for_entities = {other for file in own if file.parent == entities for other in own[file]}
    for_rules = {other for file in own if file.parent != entities for other in own[file]}
    return own.keys() | {file for file in for_entities & for_rules if file.name != "__init__.py"}


@lru_cache(1)
def cached_rule_files(info: GameInfo, code: tuple[tuple[Path, bytes], ...]) -> set[Path]:
    """Following the imports is slow, so it is done again only when the game's `code` has changed."""
    return rule_files(info)


def code_fingerprint(info: GameInfo) -> str:
    """A hash of the rule files, with the mods' laid over them. Names count too, since levels go by them."""
    contents = tuple((file, file.read_bytes()) for file in info.code() if file.is_file())
    rules = cached_rule_files(info, contents)
    modded = entity_files(info.package, LAYERS[:-1])
    own = {file for file in rules if file.parent.name != "entities" or file.stem not in modded}
    files = sorted(f"{file.name}\n{code}" for file in own | {*modded.values()} if (code := code_of(file)))
    return short_hash("\n".join(files).encode())
