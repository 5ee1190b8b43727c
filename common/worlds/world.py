"""Reads a world from its short TOML file, in a game's `worlds` folder or a mod's. It is data, never run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from common.folders import LAYERS, PACK, layer_of
from common.levels.errors import LevelError, in_table
from common.levels.finding import bare_name, find
from common.levels.tables import make, take_tables
from common.levels.toml.document import TomlDocument
from common.levels.toml.text import Table, key_error
from common.stage import Lights
from common.stage.lights import check_range
from common.things import Color, Number, Share, Thing
from common.window.plain_ursina.assets import stamp
from common.worlds.props import MakeProp, find_prop

MOST_COLORS = 8
MOST_LISTED = {"prop": 24, "drift": 4}  # tables of each name in one world


def as_list(colors: object) -> object:
    """One colour needs no brackets."""
    colors = [colors] if isinstance(colors, str) else colors
    if not isinstance(colors, list | tuple) or not 1 <= len(colors) <= MOST_COLORS:
        raise ValueError(f'should be from 1 to {MOST_COLORS} colours, such as ["red", "gold"]')
    return colors


Colors = Annotated[tuple[Color, ...], BeforeValidator(as_list)]
Height = Annotated[float, Field(ge=-40, le=40)]  # units
Place = tuple[Number, Number, Number]  # x, z and a turn in degrees
Distance = Annotated[float, Field(ge=0, le=200)]
Size = Annotated[float, Field(ge=0.05, le=20)]  # times the usual size


class Sky(Thing):
    colors: Colors = ("#5aa7f0",)  # from low to high; the horizon has the light's background colour
    clouds: Share = 0.0  # how cloudy it is; their shadows pass over the ground
    cloud_color: Color = "#ffffff"
    sun: Color | None = None  # the disc of the sun or the moon
    stars: bool = False


class Ground(Thing):
    colors: Colors = ("#5aa84a",)  # of the hollows, of level ground, and then of each step upward
    step: Annotated[float, Field(ge=0.3, le=20)] = 1.0  # units
    cliffs: Colors | None = None  # with these, each step is a terrace with a cliff
    glow: bool = False  # whether the cliffs shine
    hills: Height = 1.0
    rise: Height = 0.0  # over each ten units away from the play area; below 0, it is on an island
    tilt: Height = 0.0  # over each ten units towards the back
    mountains: Height = 15.0  # far away


class Water(Thing):
    color: Color = "#2f8fe0"
    shallows: Color = "#6fd0f0"
    foam: Color = "#ffffff"
    shore: Color = "#e8d8a0"
    level: Annotated[float, Field(ge=-20, le=-0.5)] = -0.8  # units; it fills all that is lower
    river: Annotated[float, Field(ge=0, le=40)] = 0.0  # the width of a river
    depth: Annotated[float, Field(ge=0, le=20)] = 0.0  # beside the level; above 0, the level stands in it
    waves: Share = 0.5
    glow: bool = False


class Prop(Thing):
    name: str  # of one in the kit, or of a model file
    count: Annotated[int, Field(ge=0, le=500)] = 20  # round a play area whose edge is 100 units long
    chance: Share = 1.0  # that a level has any
    colors: Colors | None = None
    size: Size = 1.0
    # The least and the most units from the play area.
    away: Annotated[tuple[Distance, Distance], AfterValidator(check_range)] = (0, 25)
    group: Annotated[int, Field(ge=1, le=50)] = 1  # how many stand together
    turn: Annotated[float, Field(ge=0, le=180)] = 180  # degrees each way, at random
    on: Literal["land", "shore", "water"] = "land"
    at: Annotated[tuple[Place, ...], Field(max_length=60)] = ()  # to place each copy, instead of scattering


class Drift(Thing):
    name: Literal["birds", "butterflies", "clouds", "dust", "embers", "fireflies", "leaves", "rain", "snow"]
    count: Annotated[int, Field(ge=0, le=500)] = 40
    colors: Colors | None = None
    size: Size = 1.0
    heights: tuple[Height, Height] | None = None  # the lowest and the highest


class World(Thing):
    name: str
    like: str = ""  # another world, which gives all that this one leaves out
    music: str = ""  # a file in assets/music, without its suffix
    style: str = ""  # which of the game's own sets of shapes it uses, such as the maze's "hedge"
    light: Lights = Lights()
    materials: dict[str, Color] = Field(default_factory=dict)  # by the game's names, such as "wall"
    sky: Sky | None = None
    ground: Ground | None = None
    water: Water | None = None
    prop: tuple[Prop, ...] = ()
    drift: tuple[Drift, ...] = ()
    _package: str = ""  # of the game that it belongs to

    def maker_of(self, prop: Prop) -> MakeProp:
        return find_prop(self._package, prop.name)


TABLES: dict[str, type[Thing]] = {"light": Lights, "sky": Sky, "ground": Ground, "water": Water}


def world_files(package: str, without: Sequence[Path] = ()) -> dict[str, Path]:
    """A game's worlds, by their names. A mod's wins over the pack's."""
    files = [file for layer in LAYERS[::-1] for file in find(layer / package / "worlds", (".toml",), print)]
    return {bare_name(file).lower(): file for file in files if file not in without}


def load_world(package: str, name: str, derived: Sequence[Path] = ()) -> World:
    """Raises LevelError if there is no such world, or its file is at fault.

    `derived` has the files that are `like` this one. So a mod's meadow can be like the pack's meadow.
    """
    files, wanted = world_files(package, derived), name.strip().lower().removesuffix(".toml")
    if wanted not in files:
        problem = f'there is no world "{name}" (the worlds are {", ".join(sorted(files))})'
        raise LevelError(problem, key="like" if derived else "world", unknown=wanted)
    return read_world(package, wanted, files[wanted], tuple(derived), (*LAYERS, *map(stamp, files.values())))


@lru_cache(32)
def read_world(package: str, name: str, file: Path, derived: tuple[Path, ...], version: object) -> World:
    """`version` changes with the mods and with any world's file, since one world may be like another."""
    document = TomlDocument.read(file)
    document = replace(document, file=f"worlds/{document.file}")
    with document.locating_errors():
        table = document.tables()
        like = make(World, {"name": name, "like": table.get("like", "")}).like
        base = load_world(package, like, [*derived, file]) if like else World(name=name)
        world = make(World, {**dict(base), **parts_of(table, base, package), "name": name})
        if layer_of(file) != PACK:
            check_names(world, package)
    world._package = package
    return world


def check_names(world: World, package: str) -> None:
    """A mod's world can have only the materials and the styles that the game's own worlds have."""
    own = [TomlDocument.read(file).tables() for file in find(PACK / package / "worlds", (".toml",), print)]
    materials = sorted({name for table in own for name in table.get("materials", ())})
    styles = sorted({table["style"] for table in own if "style" in table})
    for name in set(world.materials).difference(materials):
        problem = f'there is no material "{name}" (the materials are {", ".join(materials)})'
        raise LevelError(problem, table=(("materials", 0),), key=name)
    if world.style and world.style.lower() not in styles:
        choices = f"the styles are {', '.join(styles)}" if styles else "this game has none"
        raise LevelError(f'there is no style "{world.style}" ({choices})', key="style")


def parts_of(table: Table, base: World, package: str) -> Table:
    """Make each table of a world file. Its keys are added to those of the base world's table."""
    parts: dict[str, Any] = {}
    for name in [name for name in table if name in (*TABLES, *MOST_LISTED, "materials")]:
        if table[name] is False:  # such as `water = false`, to do without the base world's
            table[name] = []
        tables, most = take_tables(table, name), MOST_LISTED.get(name, 1)
        if len(tables) > most:
            raise key_error(name, f"there are {len(tables)} [[{name}]] tables, and the limit is {most}")
        made = []
        for index, fields in enumerate(tables):
            with in_table(name, index, None if name in MOST_LISTED else name):
                made.append(make_part(name, fields, base, package))
        if name in MOST_LISTED:
            parts[name] = made
        else:
            parts[name] = made[0] if made else getattr(World(name=""), name)  # or else its default
    return table | parts


def make_part(name: str, fields: Table, base: World, package: str) -> object:
    if name == "materials":
        return base.materials | {key: material(key, color) for key, color in fields.items()}
    if name == "drift":
        return make(Drift, fields | {"name": str(fields.get("name")).lower()})
    if name == "prop":
        prop = make(Prop, fields)
        find_prop(package, prop.name)
        return prop
    return make(TABLES[name], {**dict(getattr(base, name) or ()), **fields})


def material(key: str, color: object) -> str:
    """A material's colour, checked in the same way as any other colour in the file."""
    try:
        return make(Sky, {"cloud_color": color}).cloud_color
    except LevelError as error:
        raise key_error(key, error.problem.replace("cloud_color", key)) from None
