"""Reads a Python file without running it: its code without comments, and the files that it imports.

The text is searched rather than parsed, which is quicker, and gives the same result on every Python.
"""

import os
import re
from functools import lru_cache
from pathlib import Path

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


@lru_cache(256)
def without_comments(source: str) -> str:
    """Python code without its comments, docstrings and blank lines."""
    code = COMMENT_OR_STRING.sub(lambda found: found[0] if found["quote"] else "", source)
    return "".join(line.rstrip() + "\n" for line in code.split("\n") if line.strip())


def code_of(file: Path) -> str:
    return without_comments(file.read_text("utf-8-sig", "replace"))


def imported_by(file: Path, pack: Path) -> set[Path]:
    """The pack's own files that a file imports when it runs."""
    files = set()
    for package, names in IMPORT.findall(ONLY_FOR_TYPES.sub("", code_of(file))):
        dots = len(package) - len(package.lstrip("."))
        start = file.parents[dots - 1] if dots else pack
        files |= files_run_by(start, package.lstrip("."), names)
    return files


def files_run_by(start: Path, package: str, names: str) -> set[Path]:
    """The files that `from package import names` runs. With no package, it is `import names`."""
    # Each start looks at a thousand of these, and os.path is much quicker than Path.
    path = f"{start}/{package.replace('.', '/')}"
    if os.path.isdir(path):  # noqa: PTH112
        inner = [f"{path}/{name.replace('.', '/')}" for name in re.findall(r"[\w.]+", names)]
        choices = [*(f"{name}.py" for name in inner), *(f"{name}/__init__.py" for name in (path, *inner))]
    else:
        choices = [f"{path}.py"]
    return {Path(choice) for choice in filter(os.path.isfile, choices)}
