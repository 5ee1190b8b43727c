"""The classroom folder has a Python of its own, which holds the libraries already."""

import os
import sys
from pathlib import Path

MARKER_FILE = "tumble-pack.txt"  # lies beside that Python
PYTHON_PATH_FILE = "classroom.txt"  # at the top of a pack: the way to that Python, for find_python.bat


def in_classroom() -> bool:
    return Path(sys.prefix, MARKER_FILE).exists()


def share_python(copy: Path) -> None:
    """Let a copy of the pack use the classroom's Python. Outside the classroom, this does nothing."""
    if in_classroom():
        python, copy = Path(sys.prefix).resolve(), copy.resolve()
        # A relative way still holds when a USB stick gets another drive letter.
        way = os.path.relpath(python, copy) if python.drive == copy.drive else str(python)
        (copy / PYTHON_PATH_FILE).write_text(
            way + "\n", "oem", "replace"
        )  # the encoding that .bat files read
