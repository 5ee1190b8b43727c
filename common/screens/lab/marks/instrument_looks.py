"""Draws the ruler, the protractor and the light gates. Places are in metres, and points in real pixels."""

import math

import numpy as np

from common.hud.sketch import joined_up
from common.rotations import Array, unit
from common.screens.lab.marks.instruments import HANDLE
from common.screens.lab.marks.pen import Pen
from common.screens.lab.style import dashed, figure, round_step

RULER_COLOR, PROTRACTOR_COLOR, GATE_COLOR = "#ffe9a8", "#9fe8ff", "#ff8f8f"
HANDLE_SIDES = 14
TICK_GAP = 8  # pixels between the ruler's ticks, at least
SHORT_TICK, LONG_TICK = 6, 14  # pixels
MOST_TICKS = 400
ARC_RADIUS = 80  # pixels, of the protractor
NARROW_ANGLE = 40  # degrees; in a narrower one there is no room for the reading


def draw_instruments(pen: Pen, instruments: dict[str, Array], latest: dict[str, float]) -> None:
    """`instruments` has the places of each, and `latest` the last time at which each gate was passed."""
    for name, places in instruments.items():
        points, seen = pen.on_screen(places)
        if not seen.all():
            continue
        if name == "ruler":
            draw_ruler(pen, places, points)
        elif name == "protractor":
            draw_protractor(pen, places, points)
        else:
            draw_gate(pen, name, points, latest.get(name))


def draw_handles(pen: Pen, points: Array, color: str) -> None:
    turns = np.arange(HANDLE_SIDES + 1) * math.tau / HANDLE_SIDES
    ring = np.column_stack([np.cos(turns), np.sin(turns)]) * HANDLE / 2 * pen.hud.zoom
    pen.lines(joined_up(points[:, None] + ring), color, 2.5)


def draw_gate(pen: Pen, letter: str, points: Array, passed_at: float | None) -> None:
    pen.lines(dashed(points, (5, 8), pen.hud.zoom), GATE_COLOR, 3)
    first, last = sorted(points, key=lambda point: point[0] - point[1])  # the label goes up, or right
    text = letter if passed_at is None else f"{letter}: {passed_at:.3f} s"
    pen.tag(letter, text, GATE_COLOR, last, unit(last - first) * 1.1)
    draw_handles(pen, points, GATE_COLOR)


def draw_ruler(pen: Pen, places: Array, points: Array) -> None:
    length, zoom = math.dist(*places), pen.hud.zoom
    step = round_step(TICK_GAP * zoom * max(length, 0.01) / max(1, math.dist(*points)))  # metres
    counts = np.arange(min(MOST_TICKS, length / step + 1e-6))
    ticks, _ = pen.on_screen(places[0] + np.outer(counts * step, unit(places[1] - places[0])))
    x, y = unit(points[1] - points[0])
    aside = np.array([-y, x]) * (1 if x - y > 0 else -1)  # down, or right
    whole = 10 ** math.ceil(math.log10(step * 2.1))  # the longer ticks are at each metre, or each ten
    tall = np.where(counts % round(whole / step) == 0, LONG_TICK, SHORT_TICK) * zoom
    pen.lines([points, *np.stack([ticks, ticks + np.outer(tall, aside)], 1)], RULER_COLOR, 2)
    pen.lines([points], RULER_COLOR, 3.5)
    middle = points.mean(0)
    is_outward = abs(aside[0]) > 0.7 and middle[0] > pen.width / 2  # its reading keeps off the experiment
    pen.tag("ruler", figure(length, "m"), RULER_COLOR, middle, aside * 1.3 if is_outward else -aside)
    draw_handles(pen, points, RULER_COLOR)


def draw_protractor(pen: Pen, places: Array, points: Array) -> None:
    centre = places[0]
    first, second = unit(places[1:] - centre)
    angle = math.degrees(math.acos(np.clip(first @ second, -1, 1)))
    square = unit(second - first * (first @ second))  # in their plane, at a right angle to the first arm
    radius = min(ARC_RADIUS / pen.lab_view.pixels_per_metre(centre), 0.8 * math.dist(centre, places[1]))

    def on_arc(degrees: Array, share: float = 1) -> Array:
        """The places at some angles from the first arm, and at a share of the radius."""
        turns = np.radians(degrees)
        ways = np.outer(np.cos(turns), first) + np.outer(np.sin(turns), square)
        return centre + ways * radius * share

    tens = np.arange(0, angle, 10)
    pen.wires(np.stack([on_arc(tens, 0.88), on_arc(tens)], 1), PROTRACTOR_COLOR, 1.5)
    pen.wires(joined_up(on_arc(np.linspace(0, angle, 24))), PROTRACTOR_COLOR, 2)
    pen.lines([(points[0], end) for end in points[1:]], PROTRACTOR_COLOR, 3)
    at = pen.on_screen(on_arc(np.array([angle / 2])))[0][0]
    way = unit(at - points[0])
    if angle <= NARROW_ANGLE:
        at, way = points[0], -way  # behind the centre
    pen.tag("protractor", f"{angle:.1f}°", PROTRACTOR_COLOR, at, way)
    draw_handles(pen, points, PROTRACTOR_COLOR)
