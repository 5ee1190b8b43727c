"""The ruler, the protractor and the light gates. Each is a few places in the setup, which can be dragged."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from common.lab.gates import Gate, GateTimer, Passing
from common.lab.lab import Lab
from common.lab.rows import POSITION, VELOCITY, Sample
from common.lab.setup import MOST_GATES
from common.rotations import Array, unit
from common.screens.lab.lab_view import LabView
from common.screens.lab.marks.pen import Pen
from common.screens.lab.style import round_step
from common.view import Pixel

LETTERS = "ABCD"  # of the gates
HANDLE = 20  # pixels across
HANDLE_REACH, LINE_REACH, SNAP_REACH = 26, 16, 12  # pixels
NEW_SIZE = 150  # pixels
MOVING = 0.1  # m/s; a new gate is set across the way of a body that is faster than this
FINEST = 2  # pixels; a dragged place is rounded to a round number of metres that is at least this long


class Grip(NamedTuple):
    """What the pointer has hold of."""

    name: str  # "ruler", "protractor" or a gate's letter
    places: Array  # as they were
    handle: int  # the place nearest to the pointer
    is_whole: bool  # whether all of its places move


def distance_to(point: ArrayLike, start: Array, end: Array) -> float:
    """How far a point is from the line between two others."""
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
        gates = dict(zip(LETTERS, setup.gates, strict=False))
        named = {"ruler": setup.ruler, "protractor": setup.protractor, **gates}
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
        found = []
        depth = (0, 0, 1) if self.lab_view.is_upright else (0, 1, 0)
        now = self.lab.rules.time
        for letter, (start, end) in zip(LETTERS, self.lab.setup.gates, strict=False):
            gate = Gate(start, end, depth)
            timer = self.timers.setdefault(letter, GateTimer(gate))
            timer.gate = gate  # it may have been dragged
            found += [(one, letter) for one in timer.passings(self.lab.logbook) if one.time <= now]
        return found

    # Taking them out

    @property
    def body(self) -> Array:
        """The chosen body's row."""
        row = self.sample.row(self.lab.chosen)
        return self.sample.system if row is None else row

    def put_round(self, name: str, middle: ArrayLike, offsets: ArrayLike) -> None:
        """Put an instrument on the stage. Its middle and the offsets of its places are in pixels."""
        reach = abs(np.array(offsets)).max(0) + 2 * HANDLE
        pixels = np.clip(middle, reach, self.pen.stage_size - reach) + offsets
        places = np.array([self.lab_view.place_under(pixel, self.body[POSITION]) for pixel in pixels])
        self.put(name, self.rounded(places, 4 * FINEST))

    def toggle_ruler(self) -> None:
        if self.lab.setup.ruler:
            self.lab.show(ruler=None)
        else:
            middle = self.pen.stage_size * (0.5, 0.2)
            self.put_round("ruler", middle, np.array([(-1, 0), (1, 0)]) * NEW_SIZE)

    def toggle_protractor(self) -> None:
        if self.lab.setup.protractor:
            self.lab.show(protractor=None)
        else:
            middle = self.pen.stage_size * 0.5
            self.put_round("protractor", middle, np.array([(0, 0), (1, 0), (0.7, -0.7)]) * NEW_SIZE)

    def add_gate(self) -> None:
        """A new gate stands across the chosen body's way, a little further on than the last."""
        count = len(self.lab.setup.gates)
        if count >= MOST_GATES:
            return
        place, velocity = self.body[POSITION], self.body[VELOCITY]
        usual_way = (0, -1, 0) if self.lab_view.is_upright else (1, 0, 0)
        way = unit(velocity) if abs(velocity).max() > MOVING else usual_way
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
        held = grip.places[grip.handle]
        end = self.lab_view.place_under(np.clip(pointer, 0, self.pen.stage_size), held)
        moved = self.snapped(held + end - self.lab_view.place_under(start, held))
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
