"""What a scene holds: how the sandbox stands when it opens."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from common.simulation import Physics
from common.things import Number, Thing
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting

STUDIO = "studio"  # the world of a scene that names none
GRAVITY = 18.0  # units/s²
LIMITS = {"Ragdolls": 100, "Props": 150}  # past these, the oldest is removed
MOST_BODIES = 600  # of all kinds, scenery included
MOST_FITTINGS = 100
PITCHES = (8, 85)  # degrees that the camera looks down: the least and the most
DISTANCES = (8, 50)  # units


def limit_for(body: Body) -> int:
    return LIMITS.get(body.group, LIMITS["Props"])


class Camera(Thing):
    """In a scene file: [camera]. It looks at the point (x, height, z)."""

    heading: Number = -30.0
    pitch: Annotated[float, Field(ge=PITCHES[0], le=PITCHES[1])] = 33.0
    distance: Annotated[float, Field(ge=DISTANCES[0], le=DISTANCES[1])] = 27.0
    height: Annotated[float, Field(ge=-5, le=30)] = -0.6
    x: Annotated[float, Field(ge=-50, le=50)] = 0.0
    z: Annotated[float, Field(ge=-50, le=50)] = 0.0
    follow: bool = False  # whether it chooses that point and its distance, to keep the action in view


class Scene(NamedTuple):
    name: str
    physics: Physics
    bodies: list[Body]
    paused: bool = False
    camera: Camera = Camera()
    fittings: Mapping[int, Sequence[Fitting]] = {}  # by a body's index in `bodies`
    hint: str = ""
    world: str = STUDIO
