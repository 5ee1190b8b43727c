"""Where bots are kept, and which of the files in a folder are bots."""

import contextlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from common.folders import documents, unused, write_safely
from common.game_info import GameInfo

STARTER = "starter.py"
SYSTEM_FILES = ("thumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "system volume information")
HIDDEN = (".", "_", "~$")  # prefixes of helper modules, hidden files and editors' lock files
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz")
LONGEST_READ = 1_000_000  # bytes of a file that are searched for its function


class Entry(NamedTuple):
    """A file in a folder of bots."""

    file: Path
    name: str  # with its subfolders, so that two files called bot.py can be told apart
    problem: str = ""  # why it cannot be run
    is_bot: bool = True  # whether it was meant to be a bot; a note or a picture was not


def users_folder() -> Path:
    """The folder for the player's own bots, which both games share."""
    return documents() / "bots"


def bots_in(folder: Path, info: GameInfo) -> list[Entry]:
    """Everything in a folder and its subfolders, except helper modules and the system's own files."""
    (function,) = functions_in((info.folder / "bots" / STARTER).read_bytes())
    is_shared = os.path.realpath(folder) == os.path.realpath(users_folder())

    def entries_at(path: Path, parents: tuple[Path, ...]) -> list[Entry]:
        name = path.relative_to(folder).as_posix() if parents else str(folder)
        name = "".join(letter if letter.isprintable() else "?" for letter in name)
        try:
            if not path.is_dir():
                return [examine(Entry(path, name), function, is_shared)] if parents else []
            if path.resolve() in parents or (path / "pyvenv.cfg").exists():  # a loop of links, or a venv
                return []
            inside = (*parents, path.resolve())
            found = [entry for child in visible_paths(path) for entry in entries_at(child, inside)]
        except OSError as error:
            return [Entry(path, name, f"it cannot be read: {error.strerror}")]
        if parents and not found:
            return [Entry(path, f"{name}/", "there is no bot in this folder", is_bot=False)]
        return found

    return entries_at(folder, ())


def visible_paths(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir(), key=lambda path: (path.name.lower(), path.name))
    return [
        path for path in paths if not path.name.startswith(HIDDEN) and path.name.lower() not in SYSTEM_FILES
    ]


def examine(entry: Entry, function: str, is_shared: bool) -> Entry:
    """The entry, with the reason why it cannot be run if there is one."""
    file = entry.file
    subfolder, _, name = entry.name.rpartition("/")
    if not file.is_file():
        return entry._replace(problem="it is a broken link, or not an ordinary file")
    with file.open("rb") as stream:
        text = stream.read(LONGEST_READ)
    functions = functions_in(text)
    suffix = file.suffix.lower()
    problem, is_bot = "", True
    if is_shared and functions and function not in functions:
        problem, is_bot = "it is a bot for the other game", False
    elif suffix == ".py":
        # Subfolders may hold any program, and one that is plainly no bot must not be started.
        if subfolder and not re.search(rf"\b{function}\b".encode(), text):
            problem = f"it has no function {function}: write def {function}(view):"
    elif suffix in ARCHIVES:
        problem, is_bot = "it is an archive: extract it into this folder", False
    elif suffix == ".ipynb":
        problem, is_bot = "it is a notebook: save its code as a .py file", False
    elif suffix in (".txt", "") and (function in functions or file.stem.lower().endswith(".py")):
        right_name = re.sub(r"(\.py)?(\.txt)?$", "", name, flags=re.IGNORECASE) + ".py"
        problem = f"its name must end in .py: rename it to {right_name}"
        if suffix:
            problem += " (Windows may be hiding the .txt)"
    else:
        problem, is_bot = "it is not a .py file", False
    return entry._replace(problem=problem, is_bot=is_bot)


def functions_in(text: bytes) -> set[str]:
    """Which games' functions a file defines."""
    return {name.decode() for name in re.findall(rb"def +(steer|shoot) *\(", text)}


def starters(info: GameInfo) -> list[Path]:
    return sorted((info.folder / "bots").glob("[!._]*.py"), key=lambda file: (file.name != STARTER, file))


def find_bot(name: str, info: GameInfo) -> Path | None:
    """Find a bot by the path of a file or folder, or by the name of a starter or of the player's bot."""
    with contextlib.suppress(OSError):  # a folder on the way may not be readable
        if name and Path(name).exists():
            return Path(name)
    own = [entry for entry in bots_in(users_folder(), info) if not entry.problem]
    known = [Entry(file, file.name) for file in starters(info)] + own
    wanted = (name.lower(), f"{name}.py".lower())
    return next((entry.file for entry in known if entry.name.lower() in wanted), None)


def new_bot(info: GameInfo) -> Path:
    """A copy of the starter, for the player to change."""
    users_folder().mkdir(parents=True, exist_ok=True)
    file = unused(users_folder(), f"my_{info.package}_bot", ".py")
    write_safely(file, (info.folder / "bots" / STARTER).read_bytes())
    return file
