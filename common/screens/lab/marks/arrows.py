"""Arrows for velocity, acceleration, momentum and forces. Each kind has its own head or dashes, and a letter.

Points and directions on the screen are complex numbers here: multiplying one by 1j turns it by a right angle.
"""

import math
from typing import NamedTuple

import numpy as np

from common import theme
from common.lab.lab import Lab
from common.lab.quantities import QUANTITIES
from common.lab.rows import MASS, POSITION, VELOCITY
from common.rotations import Array
from common.screens.lab.marks.pen import Pen
from common.screens.lab.style import color_of, figure
from common.simulation import FORCES

ACCELERATION_SCALE = 9.0  # pixels for each m/s²
WEIGHT_LENGTH = 100.0  # pixels for the heaviest body's weight, which sets the scale of all forces
EARTH = 9.81  # m/s²; that weight is for the level's own gravity, or for this if it has none
LONGEST = 190  # pixels
SLIGHTEST = 0.03  # m/s or m/s²: anything less has no arrow
HEAD = 15  # pixels
DASH = 17  # pixels from the start of one dash to the next
LANE = 13  # pixels between arrows that point the same way...
SAME_WAY = 0.3  # ...within this many radians


class Look(NamedTuple):
    head: str  # "open", "double", "hollow" or "solid"
    width: float  # pixels
    is_dashed: bool = False


LOOKS = {"speed": Look("open", 5), "acceleration": Look("double", 4.5), "momentum": Look("hollow", 4)}
LOOKS |= {"force": Look("solid", 5, is_dashed=True)} | dict.fromkeys(FORCES, Look("solid", 4.5))
COMPONENT = Look("open", 3, is_dashed=True)
KEYS_OF = {  # the quantities that each of the setup's arrows stands for
    "velocity": ("speed",),
    "acceleration": ("acceleration",),
    "momentum": ("momentum",),
    "forces": FORCES,
    "net force": ("force",),
    "components": (),
}


class Arrow(NamedTuple):
    key: str
    vector: list[float]  # in its own unit
    scale: float  # pixels for each of that unit


def arrows_of(row: Array, lab: Lab, speed_scale: float, heaviest: float) -> list[Arrow]:
    """A body's arrows. Forces share one scale, even when they are too long for it, so they always add up."""
    mass, wanted = float(row[MASS]), lab.setup.arrows
    force_scale = WEIGHT_LENGTH / (heaviest * (lab.rules.usual.gravity or EARTH))
    scales = {"speed": speed_scale, "acceleration": ACCELERATION_SCALE, "momentum": speed_scale / heaviest}
    vectors = {
        key: vector(row).tolist()
        for name in wanted
        for key in KEYS_OF[name]
        if (vector := QUANTITIES[key].vector)
    }
    sizes = {key: math.hypot(*vector) for key, vector in vectors.items()}
    least = {"speed": SLIGHTEST, "acceleration": SLIGHTEST}
    # An unknown vector is NaN, which fails this test too.
    keys = [key for key in sizes if sizes[key] >= least.get(key, SLIGHTEST * mass)]
    strongest = max((sizes[key] for key in keys if key not in scales), default=0)
    arrows = []
    for key in keys:
        if key in scales:
            scale = min(scales[key], LONGEST / sizes[key])
        else:
            scale = min(force_scale, LONGEST / strongest)
        arrows.append(Arrow(key, vectors[key], scale))
    if "components" in wanted:
        components = components_of(row[VELOCITY].tolist(), speed_scale)
        if len(components) > 1 or "speed" not in keys:  # one component is the velocity itself
            arrows += components
    return arrows


def components_of(velocity: list[float], speed_scale: float) -> list[Arrow]:
    """An arrow along each axis that a body moves on."""
    scale = min(speed_scale, LONGEST / max(SLIGHTEST, math.hypot(*velocity)))
    return [
        Arrow(f"v{letter}", [velocity[axis] if other == axis else 0.0 for other in range(3)], scale)
        for axis, letter in enumerate("xyz")
        if abs(velocity[axis]) >= SLIGHTEST
    ]


def label_of(arrow: Arrow) -> tuple[str, str]:
    """Its letter and its value. Along an axis, anything but a named force is given as a signed component."""
    _, symbol, unit, *_ = QUANTITIES[arrow.key]
    size = math.hypot(*arrow.vector)
    for letter, part in zip("xyz", arrow.vector, strict=True):
        if abs(part) > 0.9999 * size and arrow.key not in FORCES:
            return symbol.removesuffix(letter) + letter, figure(part, unit)
    return symbol, figure(size, unit)


def strokes_of(start: complex, tip: complex, look: Look, zoom: float) -> list[tuple[complex, complex]]:
    """The lines that draw an arrow: its shaft or its dashes, and then its head."""
    length = abs(tip - start)
    back = (start - tip) / length * min(HEAD * zoom, 4 + length / 2)
    left, right = tip + back * (1 + 0.55j), tip + back * (1 - 0.55j)
    end = tip + back if look.head == "hollow" and length > abs(back) else tip
    dashes = max(1, round(length / (DASH * zoom))) if look.is_dashed else 1
    step = (end - start) / dashes
    strokes = [(start + step * n, start + step * (n + 0.45)) for n in range(dashes - 1)]
    strokes.append((start + step * (dashes - 1), start + step * dashes))  # the last reaches the head
    strokes += [(left, tip), (right, tip)]
    if look.head == "double":
        strokes += [(barb + back * 0.8, tip + back * 0.8) for barb in (left, right)]
    elif look.head != "open":
        strokes.append((left, right))
    if look.head == "solid":
        strokes += [(tip + back * (1 + way * 0.27j), tip) for way in (-1, 1)]
    return strokes


def label_side(way: complex, aside: complex, lane: float) -> complex:
    """The direction from an arrow's tip to its label. `lane` is its place among arrows side by side."""
    is_level = abs(way.imag) < 0.5
    if lane < 0:
        side = -aside
    elif lane > 0 or is_level:
        side = aside
    else:
        side = way
    return side * 1.6 if is_level and abs(side.imag) > 0.9 else side  # further, to clear the body


def draw_arrows(pen: Pen, body: int, row: Array, arrows: list[Arrow], with_values: bool) -> None:
    """`body` tells its labels from those of the other bodies."""
    place, zoom = row[POSITION], pen.hud.zoom
    # Each arrow is followed for one pixel, to find how it looks from here. Side on, it has its full length.
    pixel = 1 / pen.lab_view.pixels_per_metre(place)
    ways = np.array([(0, 0, 0), *(np.multiply(a.vector, pixel / math.hypot(*a.vector)) for a in arrows)])
    points, seen = pen.on_screen(place + ways)
    middle, *nears = (complex(x, y) for x, y in points.tolist())
    if not (seen[0] and pen.covers(middle.real, middle.imag)):
        return
    reaches = [
        (near - middle) * math.hypot(*a.vector) * a.scale for a, near in zip(arrows, nears, strict=True)
    ]
    directions = [reach / abs(reach) if abs(reach) > 1e-6 else 1 for reach in reaches]
    for number, (arrow, reach, way) in enumerate(zip(arrows, reaches, directions, strict=True)):
        # In a fall, several point the same way. They stand side by side, with their labels on the outside.
        alike = [n for n, other in enumerate(directions) if abs(other - way) < SAME_WAY]
        lane = alike.index(number) - (len(alike) - 1) / 2
        is_left_or_up = way.real < 0 or (way.real < SAME_WAY and way.imag < 0)
        aside = way * (1j if is_left_or_up else -1j)  # up, or right
        start = middle + aside * lane * LANE * zoom
        tip = start + reach + way * 2
        look, color = LOOKS.get(arrow.key, COMPONENT), color_of(arrow.key)
        strokes = strokes_of(start, tip, look, zoom)
        pen.lines([(a.real, a.imag, b.real, b.imag) for a, b in strokes], color, look.width)
        side = label_side(way, aside, lane)
        symbol, value = label_of(arrow)
        text = f"{symbol} = {value}" if with_values else QUANTITIES[arrow.key].symbol
        pen.tag((body, arrow.key), text, color, (tip.real, tip.imag), (side.real, side.imag))
    pen.lines([middle.real, middle.imag] * 2, theme.WHITE, 5)
