"""What the lab needs to know to draw over a game's stage. Each game has a subclass, in ui/lab_view.py."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from common import theme
from common.hud.sketch import joined_up
from common.inspector.keys import KeyInfo
from common.kinematics import Circle, Shape, toward
from common.lab.lab import Lab
from common.lab.rows import POSITION, Sample
from common.levels.toml.document import Changes, TomlDocument
from common.rotations import Array
from common.simulation import Point, Simulation
from common.view import Margins, Pixel, View

PICK_REACH = 44  # pixels by which a tap may miss a body's centre
FARTHEST = 500.0  # metres from the camera, for a place on the instruments' plane
CIRCLE_SIDES = 20
BODY_COLOR, SOLID_COLOR, ZONE_COLOR = theme.YELLOW, theme.PINK, theme.CYAN

Wires = dict[str, list[Array]]  # by colour; each array is lines, and each line a pair of points
Rules = TypeVar("Rules", bound=Simulation[Any])


def outline(shape: Shape, bottom: float, top: float | None = None) -> Array:
    """The lines round a shape on the ground; with a top, round the block that stands on it."""
    if isinstance(shape, Circle):
        corners = [shape.centre + toward(360 * n / CIRCLE_SIDES) * shape.radius for n in range(CIRCLE_SIDES)]
    else:
        corners = shape.corners()
    heights = [bottom] if top is None else [bottom, top]
    rims = np.array([[corner.at_height(y) for corner in (*corners, corners[0])] for y in heights])
    uprights = rims[:, : -1 : len(corners) // 4].swapaxes(0, 1)  # at four of the corners
    return np.concatenate([joined_up(rims), joined_up(uprights)])


class Changeable:
    """What may be changed of one body. This base class has nothing."""

    def __init__(self) -> None:
        self.keys: list[KeyInfo] = []
        self.values: dict[str, object] = {}

    def changes(self, key: str, value: Any) -> Changes:
        """The changes to the level's document that give a key a new value. The level is at its start."""
        return {}


class LabView(Generic[Rules]):
    ground = 0.0  # how high on the stage a body is when its reading gives a height of 0
    arrow_scale = 12.0  # pixels for each m/s
    is_upright = False  # whether the grid and the instruments stand up, or lie on the ground
    can_change = False  # whether its bodies have keys in the level's file
    has_camera = False  # whether the lab may zoom and move the camera

    def __init__(self, rules: Rules, view: View) -> None:
        self.rules = rules
        self.view = view  # the overlay keeps it up to date

    # What a game overrides

    def colliders(self, chosen: str) -> Wires:
        """The shapes that the rules go by. Where there are very many, those near the chosen body."""
        raise NotImplementedError

    def pointed_at(self, pointer: Pixel) -> tuple[Point, str]:
        """The place under the pointer, and how a level file would write it."""
        raise NotImplementedError

    def body_at(self, pointer: Pixel, bodies: Sample) -> str:
        """The name of the body that a tap would choose, if any."""
        places, _ = self.view.all_to_screen(self.on_stage(bodies.rows[:, POSITION]))
        misses = np.hypot(*(places - pointer).T)
        return list(bodies.names)[misses.argmin()] if misses.min(initial=PICK_REACH) < PICK_REACH else ""

    def color_of(self, name: str) -> str:
        """A body's own colour, for its figures and its curves, if it has one."""
        return ""

    def changeable(self, document: TomlDocument, name: str, wanted: Sequence[str]) -> Changeable:
        """Those of the wanted keys that a body has."""
        return Changeable()

    def landmarks(self) -> list[Point]:
        """Places that an instrument snaps to, besides the bodies' centres."""
        return []

    @property
    def is_building(self) -> bool:
        """Whether the player has taken up one of the game's tools, and so needs its buttons."""
        return False

    def gets_press(self, pointer: Pixel, is_drag: bool, game_buttons: bool) -> bool:
        """Whether the game should hear of a press on the stage that the lab has no use for."""
        return True

    def on_open(self) -> None:
        """The lab has been opened."""

    def on_close(self) -> None:
        """The lab has been closed."""

    def aim_camera(self, lab: Lab, watched: list[str], margins: Margins) -> None:
        """Called every few frames. `watched` are the bodies to keep in view, inside the margins."""

    def zoom(self, factor: float) -> None:
        """Move the camera nearer, by a factor above 1."""

    def drag_camera(self, right: float, down: float) -> None:
        """The pointer has dragged the empty stage by this many pixels."""

    def fit(self) -> None:
        """Bring the whole experiment into view."""

    # What all games do alike

    @property
    def plane(self) -> tuple[list[int], int]:
        """The two axes that the grid and the instruments lie along, and the third. 0 is x, 1 y and 2 z."""
        return ([0, 1], 2) if self.is_upright else ([0, 2], 1)

    def on_stage(self, places: ArrayLike) -> Array:
        """Where the places that the lab measures are drawn."""
        return np.add(places, (0, self.ground, 0))

    def place_under(self, pixel: ArrayLike, through: Array) -> Array:
        """The place under a pixel, on the instruments' plane through another place."""
        eye = np.subtract(self.view.eye, (0, self.ground, 0))
        ray = self.view.ray(Pixel(*np.ravel(pixel)))
        depth = self.plane[1]
        distance = (through - eye)[depth] / (ray[depth] or 1e-9)
        place: Array = eye + ray * (distance if 0 < distance < FARTHEST else FARTHEST)
        place[depth] = through[depth]
        return place

    def pixels_per_metre(self, place: ArrayLike) -> float:
        _, depth = self.view.all_to_screen(self.on_stage(place))
        return self.view.focal_length / max(1.0, float(depth))
