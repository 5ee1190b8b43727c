"""Makes a copy of one game that can be modded and played while the original stays as it was."""

import contextlib
import errno
import os
import shutil
from pathlib import Path

from common.folders import PACK
from common.game_info import GameInfo
from common.launch.classroom import share_python
from common.launch.pins import LIBRARIES, PINS, UV

SCRIPTS = ("play.py", "Play on Mac.command")  # installing the package loses their permission to be run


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
    files |= {Path(name): PINS / name for name in (LIBRARIES, UV)}
    files |= {path.relative_to(PACK): path for path in (*PACK.glob("LICENSE"), *PACK.glob("docs/**/*.md"))}
    for name, source in files.items():
        if "__pycache__" not in name.parts:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target / name)  # not its permissions: the original may be read-only
    for script in SCRIPTS:
        (target / info.package / script).chmod(0o755)
    share_python(target)
