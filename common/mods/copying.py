"""Makes things to mod: a new mod, a copy of one file in a mod, and a copy of a whole game."""

import contextlib
import errno
import os
import re
import shutil
from pathlib import Path

from common.folders import PACK, unused
from common.game_info import GameInfo
from common.launch.classroom import share_python
from common.launch.pins import LIBRARIES, PINS, UV
from common.mods.layers import THEME
from common.mods.library import EXAMPLES, Mod, mods_folder

SCRIPTS = ("play.py", "Play on Mac.command")  # installing the package loses their permission to be run
README = """A mod of my own.

The Mods menu shows the first sentence of this file.

Things go in {package}/entities, and levels in {levels}.
Pictures and models go in assets, and sounds in assets/sounds.
"""


def new_mod(info: GameInfo) -> Mod:
    folder, levels = unused(mods_folder(), "My mod"), Path(info.first_level).parent.as_posix()
    for name in (f"{info.package}/entities", levels, "assets/sounds"):
        (folder / name).mkdir(parents=True)
    (folder / "README.txt").write_text(README.format(package=info.package, levels=levels), "utf-8")
    return Mod(folder)


def copy_mod(mod: Mod) -> Mod:
    """A copy of an example or a zip, as a folder of the player's own."""
    folder = unused(mods_folder(), f"My {mod.path.stem}")
    for file in filter(Path.is_file, mod.root.rglob("*")):
        copy_file(file, folder / file.relative_to(mod.root))
    return Mod(folder)


def copy_into(mod: Mod, source: Path, name: Path) -> None:
    """Copy one of the pack's files into a mod. Of the theme, that is just the colours."""
    target = mod.root / name
    is_new = not target.exists()
    copy_file(source, target)
    if is_new and source == PACK / THEME:
        lines = re.findall(r'(?m)^\w+ = "#.*\n', source.read_text("utf-8"))
        docstring = '"""Colours: "#rrggbb", or a name such as "red"."""\n\n'
        target.write_text(docstring + "".join(lines), "utf-8")


def copy_file(source: Path, target: Path) -> None:
    """Copy a file, unless there is one there already. It is not read-only, even if the original is."""
    if not target.exists() and "__pycache__" not in source.parts:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def copy_game(info: GameInfo, target: Path) -> None:
    """Copy a game into a folder, which must be new or empty. A copy that fails is removed."""
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise FileExistsError(errno.EEXIST, "it is there already; choose a new or empty folder")
    folders = [info.folder, PACK / "common", PACK / "assets"]
    if any(target.resolve().is_relative_to(folder) for folder in folders):
        raise OSError(errno.EINVAL, "it is inside the game itself; choose a folder somewhere else")

    new_folders = [folder for folder in (target, *target.parents) if not folder.exists()]
    try:
        copy_files(info, folders, target)
    except BaseException:  # Ctrl+C too
        with contextlib.suppress(OSError):  # the first error is the one to report
            for path in target.iterdir():
                (shutil.rmtree if path.is_dir() else os.remove)(path)
        for folder in new_folders:
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise


def copy_files(info: GameInfo, folders: list[Path], target: Path) -> None:
    files = {
        path.relative_to(PACK): path for folder in folders for path in folder.rglob("*") if path.is_file()
    }
    docs = {*PACK.glob("docs/**/*.md"), *filter(Path.is_file, EXAMPLES.rglob("*"))}
    files |= {Path(name): PINS / name for name in (LIBRARIES, UV)}
    files |= {path.relative_to(PACK): path for path in (*PACK.glob("LICENSE"), *docs)}
    for name, source in files.items():
        copy_file(source, target / name)
    for script in SCRIPTS:
        (target / info.package / script).chmod(0o755)
    share_python(target)
