"""The ruler, the protractor and the light gates. Each is a few places in the setup, which can be dragged."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from common.hud.sketch import joined_up
from common.lab.gates import Gate, GateTimer, Passing
from common.lab.lab import Lab
from common.lab.rows import POSITION, VELOCITY, Sample
from common.lab.setup import MOST_GATES
from common.rotations import Array, unit
from common.screens.lab.lab_view import LabView
from common.screens.lab.marks.pen import Pen
from common.screens.lab.style import dashed, figure, round_step
from common.view import Pixel

LETTERS = "ABCD"  # of the gates
RULER_COLOR, PROTRACTOR_COLOR, GATE_COLOR = "#ffe9a8", "#9fe8ff", "#ff8f8f"
HANDLE = 20  # pixels across
HANDLE_REACH, LINE_REACH, SNAP_REACH = 26, 16, 12  # pixels
NEW_SIZE = 150  # pixels
FINEST = 2  # pixels; a dragged place is rounded to a round number of metres that is at least this long


class Grip(NamedTuple):
    """What the pointer has hold of."""

    name: str  # "ruler", "protractor" or a gate's letter
    places: Array  # as they were
    handle: int  # the place nearest to the pointer
    is_whole: bool  # whether all of its places move


def angle_of(places: Array) -> float:
    """A protractor's reading, in degrees."""
    first, second = unit(places[1:] - places[0])
    return math.degrees(math.acos(np.clip(first @ second, -1, 1)))


def distance_to(point: ArrayLike, start: Array, end: Array) -> float:
    line, offset = end - start, point - start
    return math.hypot(*offset - line * np.clip(offset @ line / (line @ line or 1), 0, 1))


class Instruments:
    sample: Sample  # the overlay keeps it up to date

    def __init__(self, lab: Lab, lab_view: LabView[Any], pen: Pen) -> None:
        self.lab, self.lab_view, self.pen = lab, lab_view, pen
        self.timers: dict[str, GateTimer] = {}

    @property
    def all(self) -> dict[str, Array]:
        """The places of each that is out."""
        setup = self.lab.setup
        named = {
            "ruler": setup.ruler,
            "protractor": setup.protractor,
            **dict(zip(LETTERS, setup.gates, strict=False)),
        }
        return {name: np.array(places, float) for name, places in named.items() if places}

    def put(self, name: str, places: Array) -> None:
        fixed = tuple(map(tuple, np.round(places, 4).tolist()))
        if name in LETTERS:
            gates = dict(zip(LETTERS, self.lab.setup.gates, strict=False)) | {name: fixed}
            self.lab.show(gates=tuple(gates.values()))
        else:
            self.lab.show(**{name: fixed})

    def passings(self) -> list[tuple[Passing, str]]:
        """All that have passed a gate up to now, each with the gate's letter."""
        found, depth = [], (0, 0, 1) if self.lab_view.is_upright else (0, 1, 0)
        for letter, (start, end) in zip(LETTERS, self.lab.setup.gates, strict=False):
            timer = self.timers.setdefault(letter, GateTimer(gate := Gate(start, end, depth)))
            timer.gate = gate
            found += [
                (one, letter) for one in timer.passings(self.lab.logbook) if one.time <= self.lab.rules.time
            ]
        return found

    # Taking them out

    @property
    def body(self) -> Array:
        """The chosen body's row."""
        row = self.sample.row(self.lab.chosen)
        return self.sample.system if row is None else row

    @property
    def stage_size(self) -> Array:
        """The width and height of the stage's free part, in the games' pixels."""
        return np.array([self.pen.width, self.pen.height]) / self.pen.real

    def put_round(self, name: str, middle: ArrayLike, offsets: ArrayLike) -> None:
        """Put an instrument on the stage. Its middle and the offsets of its places are in pixels."""
        reach = abs(np.array(offsets)).max(0) + 2 * HANDLE
        pixels = np.clip(middle, reach, self.stage_size - reach) + offsets
        places = np.array([self.lab_view.place_under(pixel, self.body[POSITION]) for pixel in pixels])
        self.put(name, self.rounded(places, 4 * FINEST))

    def toggle_ruler(self) -> None:
        if self.lab.setup.ruler:
            self.lab.show(ruler=None)
        else:
            middle = self.stage_size * (0.5, 0.2)
            self.put_round("ruler", middle, np.array([(-1, 0), (1, 0)]) * NEW_SIZE)

    def toggle_protractor(self) -> None:
        if self.lab.setup.protractor:
            self.lab.show(protractor=None)
        else:
            middle = self.stage_size * 0.5
            self.put_round("protractor", middle, np.array([(0, 0), (1, 0), (0.7, -0.7)]) * NEW_SIZE)

    def add_gate(self) -> None:
        """A new gate stands across the chosen body's way, a little further on than the last."""
        if (count := len(self.lab.setup.gates)) < MOST_GATES:
            place, velocity = self.body[POSITION], self.body[VELOCITY]
            way = (
                unit(velocity)
                if abs(velocity).max() > 0.1
                else (0, -1, 0)
                if self.lab_view.is_upright
                else (1, 0, 0)
            )
            here, ahead = self.pen.on_screen([place, place + way])[0] / self.pen.real
            x, y = onward = unit(ahead - here) if math.dist(here, ahead) > 1 else np.array([1, 0])
            middle = here + onward * NEW_SIZE * 0.6 * (count + 1)
            self.put_round(LETTERS[count], middle, np.array([(-y, x), (y, -x)]) * NEW_SIZE * 0.4)

    # Dragging them

    def grip_at(self, pointer: Pixel) -> Grip | None:
        """A handle moves one end, and the line between moves the whole. A protractor moves by its centre."""
        grips = []
        for name, places in self.all.items():
            points = self.pen.on_screen(places)[0] / self.pen.real
            misses = np.hypot(*(points - pointer).T)
            off_lines = [distance_to(pointer, points[0], end) for end in points[1:]]
            if misses.min() < HANDLE_REACH:
                handle = int(misses.argmin())
                grips.append((misses.min(), Grip(name, places, handle, name == "protractor" and handle == 0)))
            elif min(off_lines) < LINE_REACH:
                arm = 1 + int(np.argmin(off_lines)) if name == "protractor" else 0
                if arm:  # its handle comes to the pointer, since it may be off the stage
                    places[arm] = self.lab_view.place_under(pointer, places[0])
                grips.append((HANDLE_REACH + min(off_lines), Grip(name, places, arm, not arm)))
        return min(grips, key=lambda found: found[0])[1] if grips else None

    def drag(self, grip: Grip, start: Pixel, pointer: Pixel) -> None:
        held, pointer = grip.places[grip.handle], Pixel(*np.clip(pointer, 0, self.stage_size))
        moved = self.snapped(
            held + self.lab_view.place_under(pointer, held) - self.lab_view.place_under(start, held)
        )
        moving = np.full(len(grip.places), grip.is_whole) | (np.arange(len(grip.places)) == grip.handle)
        places = grip.places + (moved - held) * moving[:, None]
        if abs(places[1:] - places[0]).max(1).all():  # with no length, it could not be taken hold of again
            self.put(grip.name, places)

    def rounded(self, places: Array, pixels: float) -> Array:
        step = round_step(pixels / self.lab_view.pixels_per_metre(places[0]))
        axes, tidy = self.lab_view.plane[0], places.copy()
        tidy[:, axes] = np.round(places[:, axes] / step) * step
        return tidy

    def snapped(self, place: Array) -> Array:
        """A place near a body's centre or a landmark goes to it, and one near the floor goes to that."""
        axes, reach = self.lab_view.plane[0], SNAP_REACH / self.lab_view.pixels_per_metre(place)
        targets = np.vstack([self.sample.rows[:, POSITION], *self.lab_view.landmarks()])
        misses = np.hypot(*(targets - place)[:, axes].T)
        tidy: Array = self.rounded(place[None], FINEST)[0]
        if misses.min(initial=reach) < reach:
            tidy[axes] = targets[misses.argmin(), axes]
        elif self.lab_view.is_upright and abs(place[1]) < reach / 2:
            tidy[1] = 0
        return tidy

    # Drawing them

    def draw(self, latest: dict[str, float]) -> None:
        """`latest` is the last time at which each gate was passed."""
        for name, places in self.all.items():
            points, seen = self.pen.on_screen(places)
            if not seen.all():
                continue
            if name == "ruler":
                color = self.draw_ruler(places, points)
            elif name == "protractor":
                color = self.draw_protractor(places, points)
            else:
                color, text = GATE_COLOR, f"{name}: {latest[name]:.3f} s" if name in latest else name
                self.pen.lines(dashed(points, (5, 8), self.pen.hud.zoom), color, 3)
                first, last = sorted(points, key=lambda point: point[0] - point[1])
                self.pen.tag(name, text, color, last, unit(last - first) * 1.1)
            ring = np.exp(2j * np.pi * np.arange(15) / 14) * HANDLE / 2 * self.pen.hud.zoom
            self.pen.lines(joined_up(points[:, None] + np.column_stack([ring.real, ring.imag])), color, 2.5)

    def draw_ruler(self, places: Array, points: Array) -> str:
        pen, length = self.pen, math.dist(*places)
        step = round_step(8 * pen.hud.zoom * max(length, 0.01) / max(1, math.dist(*points)))  # between ticks
        counts = np.arange(min(400, length / step + 1e-6))
        ticks, _ = pen.on_screen(places[0] + np.outer(counts * step, unit(places[1] - places[0])))
        x, y = unit(points[1] - points[0])
        aside = np.array([-y, x]) * (1 if x - y > 0 else -1)  # down, or right
        whole = 10 ** math.ceil(math.log10(step * 2.1))  # the longer ticks are at each metre, or each ten
        tall = np.where(counts % round(whole / step) == 0, 14, 6) * pen.hud.zoom
        pen.lines([points, *np.stack([ticks, ticks + np.outer(tall, aside)], 1)], RULER_COLOR, 2)
        pen.lines([points], RULER_COLOR, 3.5)
        middle = points.mean(0)
        is_outward = abs(aside[0]) > 0.7 and middle[0] > pen.width / 2  # its reading keeps off the experiment
        pen.tag("ruler", figure(length, "m"), RULER_COLOR, middle, aside * 1.3 if is_outward else -aside)
        return RULER_COLOR

    def draw_protractor(self, places: Array, points: Array) -> str:
        pen, angle = self.pen, angle_of(places)
        first, second = unit(places[1:] - places[0])
        square = unit(second - first * (first @ second))  # in their plane, at a right angle to the first arm
        radius = min(80 / self.lab_view.pixels_per_metre(places[0]), 0.8 * math.dist(places[0], places[1]))

        def round_it(degrees: Array, share: float) -> Array:
            turns = np.radians(degrees)
            return (
                places[0]
                + (np.outer(np.cos(turns), first) + np.outer(np.sin(turns), square)) * radius * share
            )

        tens = np.arange(0, angle, 10)
        pen.wires(np.stack([round_it(tens, 0.88), round_it(tens, 1)], 1), PROTRACTOR_COLOR, 1.5)
        pen.wires(joined_up(round_it(np.linspace(0, angle, 24), 1)), PROTRACTOR_COLOR, 2)
        pen.lines([(points[0], end) for end in points[1:]], PROTRACTOR_COLOR, 3)
        at = pen.on_screen(round_it(np.array([angle / 2]), 1))[0][0]
        way = unit(at - points[0])
        # In a narrow angle there is no room for the reading, so it goes behind the centre.
        pen.tag(
            "protractor", f"{angle:.1f}°", PROTRACTOR_COLOR, *((at, way) if angle > 40 else (points[0], -way))
        )
        return PROTRACTOR_COLOR
