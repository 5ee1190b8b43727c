"""Finds a picture, a model or a sound by its name, and notices when one that is in use has been saved."""

import difflib
import os
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from panda3d.core import Filename, SamplerState, Texture, VirtualFileSystem
from ursina import application

from common.folders import LAYERS, PACK

POLL_INTERVAL = 0.2  # seconds
POLL_SHARE = 0.02  # the most of the time that polling takes; with many files it is done less often
KINDS = {  # the endings of each kind of file, and the folder with Ursina's own
    "picture": (".png .jpg .jpeg .webp .gif .bmp .tga .tif", application.internal_textures_folder),
    "model": (".glb .gltf .obj", application.internal_models_compressed_folder),
    "sound": (".ogg .wav .mp3", application.internal_audio_folder),
    "font": (".ttf .otf", application.internal_fonts_folder),
}


class AssetError(Exception):
    """A file is missing or cannot be used. The line that asked for it is blamed."""


def files_in(folder: Path) -> list[str]:
    """The path of each file in a folder or beneath it, in order, apart from Git's own files."""
    files = []
    for root, _, names in sorted(os.walk(folder)):
        if ".git" not in root.removeprefix(str(folder)):
            files += [f"{root}/{name}".replace("\\", "/") for name in sorted(names)]
    return files


def layered_files() -> list[str]:
    """Every file of the mods that are in use, from the top down, and then the pack's assets."""
    return [file for folder in (*LAYERS[:-1], PACK / "assets") for file in files_in(folder)]


class Layers(type(PACK)):  # type: ignore[misc]
    """A folder for Ursina to search, which stands for all the layers."""

    def glob(self, pattern: str) -> Iterator[Path]:
        return (file for folder in (*LAYERS[:-1], PACK / "assets") for file in folder.glob(pattern))


def match(name: str, endings: list[str], files: list[str]) -> Path | None:
    """The first file with a name. The name may leave out the folders and the ending, and be in any case."""
    name = "/" + name.replace("\\", "/").lower().lstrip("./")
    wanted = (name,) if name.endswith(tuple(endings)) else tuple(name + ending for ending in endings)
    return next((Path(file) for file in files if file.lower().endswith(wanted)), None)


def stamp(file: Path | None) -> object:
    """What changes when a file is saved."""
    if file is None:
        return None
    try:
        stat = file.stat()
    except OSError:
        return None
    return file, stat.st_mtime_ns, stat.st_size


class Assets:
    """The files that the open level has asked for."""

    def __init__(self) -> None:
        self.found: dict[tuple[str, str], Path | None] = {}  # by name and endings
        self.loaded: dict[tuple[str, str], object] = {}  # the stamp of each when it was asked for
        self.seen: dict[tuple[str, str], object] = {}  # and at the last poll
        self.next_poll = 0.0
        self.notify: Callable[[str], None] = lambda text: None  # shows a notice, if there is a window

    def search(self, name: str, endings: str) -> Path | None:
        """A file in one of the layers, if there is one. It is watched from now on, even if it is missing."""
        key = (name, endings)
        if key not in self.found:
            self.found[key] = match(name, endings.split(), layered_files())
            self.loaded[key] = stamp(self.found[key])
        return self.found[key]

    def find(self, name: str, kind: str) -> Path:
        """A file in one of the layers, or else one of Ursina's own. `kind` is one of the KINDS."""
        endings, folder = KINDS[kind]
        if file := self.search(name, endings) or built_in(name, kind):
            return file
        names = [Path(file).stem for file in layered_files() if file.lower().endswith(tuple(endings.split()))]
        names += [file.stem for file in folder.iterdir()]
        guesses = difflib.get_close_matches(Path(name).stem, set(names) - {name}, n=1, cutoff=0.75)
        advice = f"Put a file of that name in the assets folder. It can end in {endings.replace(' ', ', ')}."
        if guesses:
            advice = f'Did you mean "{guesses[0]}"?'
        raise AssetError(f'There is no {kind} "{name}". {advice}')

    def needed_by(self, model: Path, name: str) -> Path:
        """A file that a model refers to. Exporters often leave a path on the artist's computer in it."""
        path = Path(name.replace("\\", "/"))
        ending = path.suffix.lower() or "?"
        beside = os.path.normpath(model.parent / path)
        if file := self.search(beside.removeprefix(model.anchor), ending) or self.search(path.name, ending):
            return file
        raise AssetError(
            f'{model.name} needs "{path.as_posix()}", which is missing. Put it beside the model.'
        )

    def changes(self) -> set[Path]:
        """The files that have been saved, added or removed, once they have stopped changing."""
        if not self.found or time.monotonic() < self.next_poll:
            return set()
        began = time.monotonic()
        files = layered_files()
        now = {(name, endings): match(name, endings.split(), files) for name, endings in self.found}
        before = self.seen
        self.seen = {key: stamp(file) for key, file in now.items()}
        self.next_poll = began + max(POLL_INTERVAL, (time.monotonic() - began) / POLL_SHARE)
        if self.seen != before:  # a file may be half written
            return set()
        return {now[key] or Path(key[0]) for key in now if self.seen[key] != self.loaded[key]}


ASSETS = Assets()


@cache
def built_in(name: str, kind: str) -> Path | None:
    endings, folder = KINDS[kind]
    return match(name, [".ursinamesh"] if kind == "model" else endings.split(), files_in(folder))


@cache
def picture(file: Path) -> tuple[Texture, Any]:
    """A picture as a texture, and as Pillow's image."""
    from PIL import Image  # here, because a game with no pictures starts faster without it

    try:
        with Image.open(file) as opened:
            image = opened.convert("RGBA")
    except Exception:  # each format has errors of its own
        raise AssetError(f"{file.name} cannot be read as a picture. Save it again as a PNG file.") from None
    opaque = image.getchannel("A").getextrema()[0] == 255
    texture = Texture(file.name)
    texture.setup2dTexture(*image.size, Texture.T_unsigned_byte, Texture.F_rgb if opaque else Texture.F_rgba)
    texture.setRamImageAs(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes(), "RGBA")
    texture.minfilter = SamplerState.FT_linear_mipmap_linear  # or it shimmers from far away
    return texture, image


@cache
def alias(file: Path, version: object) -> Filename:
    """A name for a file in Panda3D's virtual file system, which is new for each version of it."""
    folder = f"/tumble-pack/{abs(hash(version))}"
    disk = VirtualFileSystem.getGlobalPtr()
    disk.mount(Filename.fromOsSpecific(str(file.parent)), folder, disk.MF_read_only)
    return Filename(f"{folder}/{file.name}")


def sound(manager: Any, file: Path) -> Any:
    """Load a sound as it is now. By its own name, Panda3D would give an old version that is still playing."""
    return manager.getSound(alias(file, stamp(file)))
