"""Where bots are kept."""

import re
import shutil
from pathlib import Path

from common.about import About
from common.folders import documents, unused

STARTER = "starter.py"


def users_folder() -> Path:
    """Both games' bots lie here together."""
    return documents() / "bots"


def bots_in(folder: Path, about: About) -> list[Path]:
    """Leaves out helpers, whose names begin with _, and the player's bots for the other game."""
    files = [path for path in folder.glob("[!._]*") if path.suffix.lower() == ".py" and path.is_file()]
    if folder.resolve() == users_folder().resolve():
        ours = functions_in(about.folder / "bots" / STARTER)
        files = [file for file in files if (functions_in(file) or ours) >= ours]
    return sorted(files, key=lambda file: file.name.lower())


def functions_in(file: Path) -> set[bytes]:
    """Which games' functions it has."""
    try:
        return set(re.findall(rb"def +(steer|shoot) *\(", file.read_bytes()))
    except OSError:
        return set()  # running it will say what is wrong


def starters(about: About) -> list[Path]:
    return sorted(bots_in(about.folder / "bots", about), key=lambda file: file.name != STARTER)


def find_bot(name: str, about: About) -> Path | None:
    """From the path of a file or a folder, or from the name of a starter or one of the player's."""
    if name and Path(name).exists():
        return Path(name)
    known = starters(about) + bots_in(users_folder(), about)
    return next((file for file in known if name.lower() in (file.stem.lower(), file.name.lower())), None)


def new_bot(about: About) -> Path:
    """A copy of the starter, for the player to change."""
    users_folder().mkdir(parents=True, exist_ok=True)
    file = unused(users_folder(), f"my_{about.package}_bot", ".py")
    shutil.copyfile(about.folder / "bots" / STARTER, file)
    return file
