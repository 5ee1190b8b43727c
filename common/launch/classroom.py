"""Support for the classroom folder, which has its own Python with the libraries already installed."""

import os
import sys
from pathlib import Path

MARKER_FILE = "tumble-pack.txt"  # a file in that Python's folder, by which it is recognised
PYTHON_PATH_FILE = "classroom.txt"  # at the top of a pack: the path of that Python, for find_python.bat


def in_classroom() -> bool:
    return Path(sys.prefix, MARKER_FILE).exists()


def share_python(copy: Path) -> None:
    """Let a copy of the pack use the classroom's Python. Outside the classroom, this does nothing."""
    if in_classroom():
        python, copy = Path(sys.prefix).resolve(), copy.resolve()
        # A relative path still works when a USB stick gets another drive letter.
        path = os.path.relpath(python, copy) if python.drive == copy.drive else str(python)
        (copy / PYTHON_PATH_FILE).write_text(path + "\n", "oem", "replace")  # the encoding of .bat files
