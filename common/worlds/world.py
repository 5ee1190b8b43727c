"""Reads a world from its short TOML file, in a game's `worlds` folder or a mod's."""

from pathlib import Path

from pydantic import Field

from common.folders import LAYERS
from common.levels.errors import LevelError
from common.levels.tables import make
from common.levels.toml_document import TomlDocument
from common.stage import Lights
from common.things import Color, Thing


class World(Thing):
    name: str
    music: str = ""  # a file in assets/music, without its suffix
    light: Lights
    materials: dict[str, Color] = Field(default_factory=dict)  # by the game's names, such as "wall"


def world_files(package: str) -> dict[str, Path]:
    """A game's worlds, by their names. A mod's wins over the pack's."""
    folders = [layer / package / "worlds" for layer in reversed(LAYERS)]
    return {file.stem.lower(): file for folder in folders for file in sorted(folder.glob("[!.]*.toml"))}


def load_world(package: str, name: str) -> World:
    """Raises LevelError if there is no such world, or its file is at fault."""
    files = world_files(package)
    if (file := files.get(name.strip().lower())) is None:
        raise LevelError(
            f'there is no world "{name}" (the worlds are {", ".join(sorted(files))})', key="world"
        )
    document = TomlDocument.read(file)
    with document.locating_errors():
        return make(World, {"name": file.stem.lower(), **document.tables()})
