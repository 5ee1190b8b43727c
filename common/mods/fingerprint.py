"""Tells a modded game from the original, by a hash of the code that decides how it plays.

That code is the level loader, the entities, and whatever they import from the game. Nothing there imports the
HUD, the camera or a stray file, so those do not count. Nor do comments, docstrings and blank lines.
The text is searched rather than parsed, which is quicker, and gives the same hash on every Python.
"""

import hashlib
import re
from functools import lru_cache
from pathlib import Path

from common.game_info import GameInfo

# Strings are matched too, so that a # inside one is not taken for a comment.
COMMENT_OR_STRING = re.compile(
    r'''
    (?P<docstring>^[ ]*"""(?:[^"\\]|\\.|"(?!""))*+"""(?=[ ]*(?:\#[^\n]*)?$))
    | (?P<comment>\#[^\n]*)
    | (?P<quote>"{3}|'{3}|"|')(?:[^"'\\]+|\\.|(?!(?P=quote))["'])*+(?P=quote)
    ''',
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
ONLY_FOR_TYPES = re.compile(r"^if TYPE_CHECKING:\n(?: .*\n)*", re.MULTILINE)
IMPORT = re.compile(r"^ *(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


@lru_cache(256)
def bare(source: str) -> str:
    """Python code without its comments, docstrings and blank lines."""
    code = COMMENT_OR_STRING.sub(lambda found: found[0] if found["quote"] else "", source)
    return "".join(line.rstrip() + "\n" for line in code.split("\n") if line.strip())


def code_of(file: Path) -> str:
    return bare(file.read_text("utf-8-sig", "replace"))


def imported_by(file: Path, pack: Path) -> set[Path]:
    """The pack's own files that a file imports when it runs."""
    files = set()
    for package, names in IMPORT.findall(ONLY_FOR_TYPES.sub("", code_of(file))):
        dots = len(package) - len(package.lstrip("."))
        start = file.parents[dots - 1] if dots else pack
        files |= files_called(start, package.lstrip("."), names)
    return files


def files_called(start: Path, package: str, names: str) -> set[Path]:
    """The files that `from package import names` runs. With no package, it is `import names`."""
    path = start.joinpath(*package.split("."))
    if not path.is_dir():
        choices = [path.with_name(f"{path.name}.py")]
    else:
        inner = [name.replace(".", "/") for name in re.findall(r"[\w.]+", names)]
        choices = [path / "__init__.py", *(path / f"{name}.py" for name in inner)]
        choices += [path / name / "__init__.py" for name in inner]
    return {choice for choice in choices if choice.is_file()}


def rule_files(info: GameInfo) -> set[Path]:
    """The files that decide how a game plays."""
    pack, entities = info.folder.parent, info.folder / "entities"
    imports = {file: imported_by(file, pack) for file in entities.glob("[!.]*.py")}
    # A file that imports nothing from the pack is no entity, even in that folder.
    waiting = [file for file in imports if imports[file]]
    waiting.append(pack.joinpath(*info.loader.partition(":")[0].split(".")).with_suffix(".py"))
    own: dict[Path, set[Path]] = {}
    while waiting:
        if (file := waiting.pop()) not in own:
            own[file] = imports.get(file) or imported_by(file, pack)
            waiting += [other for other in own[file] if other.is_relative_to(info.folder)]
    # Of common, the modules that both the rules and the entities build on count, such as the maths.
    for_entities = {other for file in own if file.parent == entities for other in own[file]}
    for_rules = {other for file in own if file.parent != entities for other in own[file]}
    return own.keys() | {file for file in for_entities & for_rules if file.name != "__init__.py"}


def code_fingerprint(info: GameInfo) -> str:
    """A file's name counts, since a level names an entity by it."""
    files = sorted(f"{file.name}\n{code}" for file in rule_files(info) if (code := code_of(file)))
    return short_hash("\n".join(files).encode())
