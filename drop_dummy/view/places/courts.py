"""The arena's floor and walls in each `style` of world. They are low, so that the place beyond them shows."""

from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from common import theme
from common.folders import PACK, layer_of
from common.kinematics import ZERO, Box, Vec, ease, toward
from common.simulation import Point
from common.stage import Model, Solid, Stage, loft, ring
from common.worlds.world import World
from drop_dummy.rules.scene import USUAL_SIZE
from drop_dummy.view.places.parts import brick, circle, flat, oblong

MATERIALS = {"floor": "#a6b9d3", "marks": "#ffffff", "wall": "#c3d3e8", "trim": "#ffcf4d"}  # the defaults
RAINBOW = ("#ff5d5d", "#ffc233", "#3fd68a", "#35a8ff", "#ff8ad0")
CORNER_SHADE, SHADE_WIDTH = 0.72, 1.5  # the floor's brightness at a wall, and the units over which that fades
SUNK = 0.125  # of a wall's height
MARKS = 0.015  # units above the floor

Paint = dict[str, str]
Court = tuple[Model, Model]  # the markings on the floor, and one wall, which faces -z


def extra_area(size: float) -> int:
    """The square units that an arena has beyond the usual."""
    return max(0, round(size**2 - USUAL_SIZE**2))


def playground(size: float, paint: Paint) -> Court:
    """Hopscotch and spots, inside a picket fence."""
    squares = [(0, 0), (0, 1), (-0.5, 2), (0.5, 2), (0, 3)]
    marks = [
        flat(RAINBOW[n], oblong(x * 1.2 + size * 0.36, z * 1.2 - size * 0.42, 1.08, 1.08))
        for n, (x, z) in enumerate(squares)
    ]
    marks += [ring(2.6 + n, 3 + n, 32).painted(paint["marks"]).scaled(size / USUAL_SIZE) for n in (0, 2.2)]
    spots = np.random.default_rng(5).uniform(1 - size / 2, size / 2 - 1, (extra_area(size) // 22, 2))
    for n, (x, z) in enumerate(spots):  # on a bare floor, a camera that follows would seem to stand still
        color = theme.mix(paint["floor"], RAINBOW[n // 4 % 5] if n % 4 == 0 else paint["marks"], 0.55)
        marks.append(flat(color, circle(x, z, 0.3 + n % 3 * 0.12, 6), -0.005))
    count = round(size / 0.95)
    picket = flat(paint["wall"], [(-0.32, 0), (-0.32, 1.6), (0, 1.95), (0.32, 1.6), (0.32, 0)]).turned(x=-90)
    picket += picket.turned(y=180)
    pickets = [picket.moved((n + 0.5 - count / 2) * size / count, 0, 0.1) for n in range(count)]
    rails = [brick(paint["trim"], (size + 0.6, 0.28, 0.14), (0, y, 0.26)) for y in (0.35, 1.1)]
    return Model.joined(marks), Model.joined(pickets + rails).grounded(2, 0.8)


def workshop(size: float, paint: Paint) -> Court:
    """A cutting mat, inside four rulers."""
    stretch = size / USUAL_SIZE
    lines = [
        flat(paint["marks"], oblong(x, 0, 0.06 * stretch**0.5, size - 1.5))
        for x in np.linspace(-1, 1, 2 * round(5 * stretch**0.6) + 1) * (size - 1.5) / 2
    ]
    grid = Model.joined(lines)
    hoop = ring(4.95, 5.05, 40).scaled(stretch).painted(paint["trim"]).moved(y=0.005)
    marks = grid + grid.turned(y=90) + hoop
    ticks = []
    for n in range(1 - int(size), int(size)):
        length = 0.9 if n % 10 == 0 else 0.55 if n % 2 == 0 else 0.3
        ticks.append(flat("#3a2a1a", oblong(n / 2, 1.7 - length / 2, 0.08, length), 0.01))
    ruler = brick(paint["wall"], (size + 0.8, 1.7, 0.4), (0, 0, 0.2)).grounded(1.7, 0.8)
    return marks, ruler + Model.joined(ticks).turned(x=-90)


def rooftop(size: float, paint: Paint) -> Court:
    """A landing pad, inside a railing."""
    letter = [
        flat(paint["marks"], shape)
        for shape in (oblong(-1.5, 0, 0.7, 4.6), oblong(1.5, 0, 0.7, 4.6), oblong(0, 0, 2.3, 0.7))
    ]
    letter = [part.scaled(size / USUAL_SIZE) for part in letter]
    joints = np.linspace(-size / 2, size / 2, round(size / 5) + 1)[1:-1] if extra_area(size) else ()
    joint = flat(theme.mix(paint["floor"], "#000000", 0.14), oblong(0, 0, 0.14, size), -0.007)
    slabs = [joint.moved(x).turned(y=turn) for x in joints for turn in (0, 90)]
    pad = ring(size * 0.27, size * 0.3, 40).painted(paint["trim"])
    lamps = [flat(paint["marks"], circle(*toward(30 * n) * size * 0.37, size / 90, 6)) for n in range(12)]
    rail = brick(paint["trim"], (size + 0.5, 0.16, 0.16), (0, 1.4, 0.2))
    posts = [
        brick("#3a3654", (0.18, 1.4, 0.18), (x, 0, 0.2))
        for x in np.linspace(-size / 2, size / 2, round(size / 3) + 1)
    ]
    kerb = brick(paint["wall"], (size + 0.8, 0.45, 0.4), (0, 0, 0.2)).grounded(0.45, 0.75)
    return Model.joined([pad, *letter, *lamps, *slabs]), Model.joined([kerb, rail, *posts])


STYLES: dict[str, Callable[[float, Paint], Court]] = {
    make.__name__: make for make in (playground, workshop, rooftop)
}


class CourtLook(Solid):
    def __init__(self, world: World, arena: ModuleType) -> None:
        super().__init__()
        self.arena = arena
        if Stage.current.taps == 2:  # the floor fills the window, so a second shadow tap would cost too much
            Stage.current.taps = 1
        size, paint = arena.SIZE, MATERIALS | world.materials
        marks, wall = STYLES[world.style.lower()](size, paint)
        edges = ((size + 0.8, -0.3), (size + 0.8, 0), (size - SHADE_WIDTH, 0), (size - 2.5 * SHADE_WIDTH, 0))
        floor = loft([[at.at_height(y) for at in Box(ZERO, Vec(side, side)).corners()] for side, y in edges])
        inset = size / 2 - abs(floor.points[:, ::2]).max(1)
        brightness = np.interp(inset, (-0.4, 0.75, 1.8), (CORNER_SHADE, 0.93, 1))
        floor = floor.painted(paint["floor"]).shaded(brightness)
        Solid(marks.moved(y=MARKS) + floor, parent=self, backdrop=True)
        self.walls: list[tuple[Vec, Solid]] = []  # each with the way out through it
        for heading in (0, 90, 180, 270):
            place = (toward(heading) * (size / 2)).at_height(0)
            solid = Solid(wall, sunny=True, parent=self, position=place, rotation_y=heading)
            self.walls.append((toward(heading), solid))

    def follow(self, eye: Point, seconds: float) -> None:
        """A wall between the camera and the floor sinks out of the way."""
        for outward, wall in self.walls:
            goal = SUNK if outward.dot(Vec(eye[0], eye[2])) > self.arena.SIZE / 2 else 1
            if wall.scale_y != goal:
                height = ease(wall.scale_y, goal, self.arena.SINK_RATE, seconds)
                wall.scale_y = goal if abs(height - goal) < 0.005 else height


def arena_look(world: World, arena: ModuleType) -> Any:
    """A mod's own arena.py is drawn in every world."""
    is_ours = layer_of(Path(str(arena.__file__))) == PACK
    return CourtLook(world, arena) if is_ours and world.style.lower() in STYLES else arena.ArenaLook()
