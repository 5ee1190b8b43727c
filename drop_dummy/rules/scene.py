"""What a scene holds: how the sandbox stands when it opens."""

from collections.abc import Mapping, Sequence
from importlib.util import module_from_spec
from types import ModuleType
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from common.levels.errors import TableStep
from common.simulation import Physics
from common.things import Number, Thing
from drop_dummy.body import Body
from drop_dummy.entities import arena
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link

STUDIO = "studio"  # the world of a scene that names none
GRAVITY = 18.0  # units/s²
LIMITS = {"Ragdolls": 100, "Props": 150}  # past these, the oldest is removed
MOST_BODIES = 600  # of all kinds, scenery included
MOST_FITTINGS = 100
MOST_LINKS = 200
PITCHES = (8, 85)  # degrees that the camera looks down: the least and the most
USUAL_SIZE, LARGEST_SIZE = 18.0, 60.0  # units across the arena; the worlds are laid out for the first
HIGHEST_CEILING = 400.0  # units
DISTANCES = (8, 50)  # units from the camera, in an arena of the usual size
FARTHEST = 170  # in the largest


def limit_for(body: Body) -> int:
    return LIMITS.get(body.group, LIMITS["Props"])


def arena_with(size: float | None, ceiling: float | None) -> ModuleType:
    """A copy of entities/arena.py with other measurements. That file may be a mod's, and is left as it is."""
    if not size and not ceiling:
        return arena
    spec: Any = arena.__spec__
    copy = module_from_spec(spec)
    spec.loader.exec_module(copy)
    vars(copy).update(SIZE=size or arena.SIZE, CEILING=ceiling or arena.CEILING)
    return copy


class Camera(Thing):
    """In a scene file: [camera]. It looks at the point (x, height, z)."""

    heading: Number = -30.0
    pitch: Annotated[float, Field(ge=PITCHES[0], le=PITCHES[1])] = 33.0
    distance: Annotated[float, Field(ge=DISTANCES[0], le=FARTHEST)] = 27.0
    height: Annotated[float, Field(ge=-5, le=HIGHEST_CEILING)] = -0.6
    x: Annotated[float, Field(ge=-50, le=50)] = 0.0
    z: Annotated[float, Field(ge=-50, le=50)] = 0.0
    # True keeps the action in view. A body's name keeps that body in the middle.
    # With a list of names, it is the last of them that has left its place.
    follow: Annotated[bool | str | tuple[str, ...], Field(union_mode="left_to_right")] = False


class Scene(NamedTuple):
    name: str
    physics: Physics
    bodies: list[Body]
    paused: bool = False
    camera: Camera = Camera()
    fittings: Mapping[int, Sequence[Fitting]] = {}  # by a body's index in `bodies`
    hint: str = ""
    world: str = STUDIO
    arena: ModuleType = arena
    air: float = 0.0  # kg/m³
    links: Mapping[TableStep, Link] = {}  # by their tables in the file
