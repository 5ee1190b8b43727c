"""Draws the links. All the copies of a model are one Instances, and are placed together by array sums."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from common import theme
from common.rotations import UPRIGHT, Array, between, combined, cross, rotate, unit
from common.simulation import Point
from common.stage import Instances, Model, reduced_motion
from common.view import Pixel, View
from drop_dummy.link import Link
from drop_dummy.physics.links.tie import Attachment, Tie
from drop_dummy.physics.rig import Rig
from drop_dummy.view.fitting_looks import HOVER_GLOW
from drop_dummy.view.links.layout import Line, Mark, lay_out

STRAIN_FROM = 0.5  # of its strength; from here a link turns red, grows thin and trembles
STRAIN_COLOR = (1.0, 0.13, 0.08, 0.5)  # red, green, blue and glow
THINNEST = 0.6
TREMBLE = 0.04  # units
STRAIN_FADE = 2.5  # a second, so that a sudden jerk shows for long enough to be seen
AIM_SLACK, BODY_AIM_SLACK = 14, 5  # pixels that the pointer may miss by: over the ground, and over a body
MARK_RADIUS = 0.2  # units, for the pointer
FLOOR = 0.06  # units; a slack rope lies at this height
ARENA = np.array([(0, 0, 0, *UPRIGHT)])  # the pose of what fixed points are on
# A piece is turned to its direction by way of this one. Going straight there would spin one that hangs down.
ASKEW = unit((0.7, 0.3, 0.65))
TO_ASKEW = between((0, 1, 0), ASKEW)

Shown = tuple[Link, Tie, str]  # with its colour


def curve(start: Array, end: Array, lengths: Array, shares: Array) -> Array:
    """The place that is a share of the way along each rope. A slack one hangs in a parabola."""
    way = end - start
    span = np.linalg.norm(way, axis=1, keepdims=True)
    lengths = np.maximum(lengths, span + 1e-9)
    sag = np.sqrt(lengths**2 - span**2) * (0.5 - 0.067 * span / lengths)  # exact when nearly taut, or doubled
    steep = (way[:, 1:2] / (span + 1e-9)) ** 4  # an upright rope bows to the side
    places = start + way * shares + ((0, -1, 0) + steep * (0.6, 0.8, 0.2)) * (4 * sag * shares * (1 - shares))
    lowest: Array = np.minimum(start[:, 1], end[:, 1])
    places[:, 1] = places[:, 1].clip(lowest.clip(max=FLOOR))
    return places


def turns_to(directions: Array) -> Array:
    """The rotations that take the y axis to each direction."""
    from_askew = np.column_stack([cross(ASKEW, directions), 1 + 1e-9 + directions @ ASKEW])
    return combined(unit(from_askew), TO_ASKEW)


class LinkLooks:
    """Each copy of a model is a row in the arrays: first the lines' pieces, and then the marks."""

    def __init__(self) -> None:
        self.instances: dict[Model, Instances] = {}
        self.layouts: dict[Any, tuple[list[Line], list[Mark]]] = {}
        self.shown: Sequence[Shown] = []
        self.made_for: object = None
        self.starts = self.ends = np.zeros((0, 3))  # of each copy, in the arena
        self.strains, self.time = np.zeros(0), 0.0

    def set_links(self, first_rows: Mapping[Rig, int]) -> None:
        def numbers(end: Attachment) -> tuple[float, ...]:
            return first_rows[end.rig] + end.piece if end.rig else -1, *end.point

        old, self.layouts = self.layouts, {}
        pieces, marks, models = [], [], []
        for owner, (link, tie, _) in enumerate(self.shown):
            key = tie, tie.constraint
            self.layouts[key] = old.get(key) or lay_out(link, tie)
            for line in self.layouts[key][0]:
                row = owner, *numbers(line.start), *numbers(line.end), line.slack_under, line.piece_length
                pieces += [(*row, n / line.pieces, (n + 1) / line.pieces) for n in range(line.pieces)]
                models += [line.model] * line.pieces
        for owner, (_, its_marks) in enumerate(self.layouts.values()):
            marks += [(owner, *numbers(one.place), *one.place.frame, one.is_tinted) for one in its_marks]
            models += [one.model for one in its_marks]
        # Columns: 0 the link; 1-4 and 5-8 the line's two ends, each a row of the poses and a point on that;
        # 9 slack_under; 10 piece_length; 11 and 12 the shares of the line at which the piece starts and ends.
        self.pieces = np.reshape(pieces, (-1, 13))
        # Columns: 0 the link; 1-4 a row of the poses and a point on that; 5-8 the rotation; 9 is_tinted.
        self.marks = np.reshape(marks, (-1, 10))
        self.owners = np.append(self.pieces[:, 0], self.marks[:, 0]).astype(int)
        self.is_tinted = np.append(np.ones(len(pieces)), self.marks[:, 9])[:, None]
        self.colors = np.reshape([(*theme.rgba(color)[:3], 0) for *_, color in self.shown], (-1, 4))
        rows: dict[Model, list[int]] = {}
        for number, model in enumerate(models):
            rows.setdefault(model, []).append(number)
        self.rows = {model: np.array(some) for model, some in rows.items()}
        for model in self.instances.keys() - rows.keys():
            self.instances.pop(model).remove()
        self.instances |= {model: Instances(model) for model in rows.keys() - self.instances.keys()}
        if len(self.strains) != len(self.shown):
            self.strains = np.zeros(len(self.shown))

    def refresh(
        self, shown: Sequence[Shown], first_rows: Mapping[Rig, int], poses: Array, time: float, lit: Any
    ) -> None:
        """`poses` has a row for each rigid piece in the arena, and `lit` is the link to highlight."""
        made_for = first_rows, [(tie, tie.constraint, color) for _, tie, color in shown]
        self.shown = shown
        if made_for != self.made_for:
            self.made_for = made_for
            self.set_links(first_rows)
        if not self.rows:
            self.starts = self.ends = np.zeros((0, 3))
            return
        poses, count = np.vstack([poses, ARENA]), len(self.pieces)

        def placed(columns: Array) -> Array:
            on = poses[columns[:, 0].astype(int)]
            return on[:, :3] + rotate(on[:, 3:], columns[:, 1:4])

        pieces, marks = self.pieces, placed(self.marks[:, 1:5])
        rope = placed(pieces[:, 1:5]), placed(pieces[:, 5:9]), pieces[:, 9:10]
        self.starts, self.ends = (np.vstack([curve(*rope, pieces[:, n, None]), marks]) for n in (11, 12))
        ways = (self.ends - self.starts)[:count]
        mark_turns = combined(poses[self.marks[:, 1].astype(int), 3:], self.marks[:, 5:9])
        turns = np.vstack([turns_to(unit(ways)), mark_turns])
        copies = np.hstack([self.starts, turns])
        scales, stretches = np.ones((2, len(copies)))
        colors = self.colors[self.owners]
        strains = self.measure_strains(time)[self.owners, None] * self.is_tinted
        if strains.any():
            colors += (STRAIN_COLOR - colors) * strains
            scales[:count] -= (1 - THINNEST) * strains[:count, 0]
            if not reduced_motion():
                copies[:, :3] += strains * np.sin(np.multiply((91, 73, 59), time)) * TREMBLE
        stretches[:count] = np.linalg.norm(ways, axis=1) / pieces[:, 10] / scales[:count]
        colors[:, :3] += (1 - colors[:, :3]) * (1 - self.is_tinted)
        colors[:, 3] += np.array([link is lit for link, _, _ in shown])[self.owners] * 2 * HOVER_GLOW
        for model, rows in self.rows.items():
            self.instances[model].place(copies[rows], scales[rows], colors[rows], stretches[rows])

    def link_at(self, view: View, pixel: Pixel, surface: Point | None) -> Link | None:
        """The link that is drawn nearest to a pixel. `surface` is on any body there, which hides links."""
        if not len(self.starts):
            return None
        (starts, near), (ends, far) = view.all_to_screen(self.starts), view.all_to_screen(self.ends)
        ways = ends - starts
        shares = (((pixel - starts) * ways).sum(1) / ((ways**2).sum(1) + 1e-9)).clip(0, 1)
        depths = near + (far - near) * shares
        nearest: Array = starts + ways * shares[:, None]
        misses = np.linalg.norm(nearest - pixel, axis=1)
        misses[len(self.pieces) :] -= MARK_RADIUS * view.focal_length / depths[len(self.pieces) :].clip(1)
        deepest = view.all_to_screen(surface)[1] + MARK_RADIUS if surface else math.inf
        misses[(np.minimum(near, far) < 0.1) | (depths > deepest)] = math.inf
        if misses.min() < (BODY_AIM_SLACK if surface else AIM_SLACK):
            return self.shown[self.owners[misses.argmin()]][0]
        return None

    def measure_strains(self, time: float) -> Array:
        """For each link, from 0 while it is at ease to 1 as it snaps."""
        ties = (tie for _, tie, _ in self.shown)
        loads = [math.hypot(*tie.force) / tie.strength if tie.strength < math.inf else 0 for tie in ties]
        faded = self.strains - STRAIN_FADE * abs(time - self.time)
        now = np.interp(loads, (STRAIN_FROM, 1), (0, 1))
        self.strains = now.clip(faded)
        self.time = time
        return self.strains
