"""Tells a lesson's files apart, finds the one that a link means, and reads its pictures."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePath

from PIL import Image, ImageOps

from common.levels.errors import LevelError
from common.mods.archive import JUNK, MOST_FILES

PAGE, TEACHERS_PAGE, SETUP = "page.md", "teacher.md", "lab.toml"
FOR_TEACHERS = ("teacher", "answer")  # a page whose name starts so is neither shown nor handed out
PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")  # Pillow starts other programs for some others
MOST_MEGAPIXELS = 50
LARGEST_SHOWN = (1600, 900)  # pixels; a larger picture is shrunk as it is read


def plain_name(path: PurePath | str) -> str:
    """A name or a path as it is compared: in small letters, and without a .txt that Notepad has added."""
    name = unicodedata.normalize("NFC", str(path)).casefold()  # a Mac keeps letters and accents apart
    return re.sub(r"(\.md|\.markdown|\.toml|\.txt|\.lay)\.txt$", r"\1", name)


def is_markdown(file: PurePath) -> bool:
    return plain_name(file.name).endswith((".md", ".markdown"))


def is_for_teachers(file: PurePath) -> bool:
    return is_markdown(file) and plain_name(file.name).startswith(FOR_TEACHERS)


def is_page(file: PurePath) -> bool:
    """Whether a file may be the pupils' page."""
    return is_markdown(file) and not is_for_teachers(file)


def is_toml(file: PurePath | str) -> bool:
    return plain_name(file).endswith(".toml")


def is_level(file: PurePath) -> bool:
    name = plain_name(file.name)
    return name.endswith((".toml", ".txt", ".lay")) and name not in (SETUP, "readme.txt")


def files_in(folder: Path) -> list[Path]:
    """The files that a lesson in a folder may use. A symbolic link could lead outside, so none counts."""

    def walk() -> Iterator[Path]:
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = sorted(name for name in subfolders if not JUNK.search(f"{name}/"))
            yield from (Path(parent, name) for name in sorted(names) if not JUNK.search(name))

    return [file for file in islice(walk(), MOST_FILES) if os.path.isfile(file) and not file.is_symlink()]  # noqa: PTH113


def linked_file(target: str, folder: Path, files: dict[str, Path]) -> Path:
    """The one of a lesson's `files`, by their plain names, that a link on a page in `folder` leads to."""
    path = os.path.normpath(folder / target.replace("\\", "/"))
    if file := files.get(plain_name(path)):
        return file
    # An editor may have written the whole path that the file had on the teacher's computer.
    name = plain_name(Path(path).name)
    namesakes = [file for key, file in files.items() if key.endswith(os.sep + name)]
    if len(namesakes) == 1:
        return namesakes[0]
    if ":" in target or not Path(path).is_relative_to(folder):
        raise LevelError(f'"{target}" is outside the lesson: put the file beside the page, and give its name')
    raise LevelError(f'there is no "{target}" in the lesson')


def read_picture(file: Path) -> Image.Image:
    """A picture, the right way up and on white, as it would be printed."""
    too_large = LevelError(f'"{file.name}" is larger than the limit of {MOST_MEGAPIXELS} megapixels')
    try:
        with Image.open(file, formats=PICTURE_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            image.thumbnail(LARGEST_SHOWN)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises all three for damaged files
        raise LevelError(f'"{file.name}" cannot be shown: save it as a .png or a .jpg') from None
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
