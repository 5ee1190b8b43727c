"""Zips and unzips mods and lessons. Unzipping runs nothing, and writes nothing outside its own folder."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from common.folders import write_safely

LARGEST = 200  # megabytes, zipped or not
MOST_FILES = 5000
JUNK = re.compile(r"(^|/)(\.|__MACOSX/|__pycache__/|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
KNOWN_FOLDER = re.compile(
    r"(?<![^/])(ramp_rally|ragdoll_maze|drop_dummy|entities|courses|pieces|mazes|scenes|assets|sounds|common)/",
    re.IGNORECASE,
)


def unzip(archive: Path, folder: Path) -> None:
    """Raises ValueError, with a message for the player, if the zip cannot be used."""
    try:
        with zipfile.ZipFile(archive) as opened:
            entries = opened.infolist()
            if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > LARGEST * 10**6:
                raise ValueError(f"it holds more than the limit of {MOST_FILES:,} files or {LARGEST} MB")
            for name, entry in {safe_name(entry): entry for entry in entries}.items():
                if name and not name.endswith("/") and not JUNK.search(name):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    with opened.open(entry) as file:
                        (folder / name).write_bytes(file.read(entry.file_size))
    except (ValueError, OSError):
        raise
    except Exception as error:  # each kind of compression has errors of its own
        reason = "it has a password" if "password" in str(error) else "it is damaged, or is not a real zip"
        raise ValueError(f"{reason}: unzip it yourself, or ask for it again") from None


def safe_name(entry: zipfile.ZipInfo) -> str:
    """An entry's path, with forward slashes and with the pack's own spelling of the folders' names."""
    name = entry.filename
    if not entry.flag_bits & 0x800:  # a Mac writes names in UTF-8 without setting this flag
        name = name.encode("cp437", "replace").decode("utf-8", "replace")
        name = entry.filename if "\ufffd" in name else name
    name = name.replace("\\", "/").removeprefix("./")
    if name.startswith("/") or ":" in name or re.search(r"(^|/)\.\.[. ]*(/|$)", name):
        raise ValueError(f"it would put a file outside its own folder: {name}")
    return KNOWN_FOLDER.sub(lambda folder: folder[0].lower(), name)


def make_zip(folder: Path, archive: Path, files: Iterable[Path] | None = None) -> None:
    """Zip a folder, or only some of the `files` in it."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as opened:
        for path in sorted(folder.rglob("*") if files is None else files):
            if path.is_file() and not JUNK.search(name := path.relative_to(folder).as_posix()):
                opened.write(path, name)
    write_safely(archive, data.getvalue())
