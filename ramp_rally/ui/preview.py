"""In practice: the path that the ball would take, found by playing the shot on a copy of the hole."""

import math

import numpy as np

from common import theme
from common.kinematics import ZERO, Box, Vec
from common.rotations import UPRIGHT
from common.simulation import Point
from common.stage import Glow, Instances, Solid, patch, soft_ring, sphere
from ramp_rally.rules import Hole
from ramp_rally.ui.aim import Shot

STEPS_A_FRAME = 120  # a long shot is worked out over a few frames, so that none of them is held up
DOT_SPACING = 0.7  # units
DOT_SIZE = 0.15
COLOR = theme.YELLOW


class Preview:
    def __init__(self) -> None:
        self.path: list[Point] = []  # the last that was worked out to its end
        self.ending = ""  # "stops", "drops" or "lost"
        self._trial: Hole | None = None
        self._dots: list[Point] = []
        self._strokes = 0

    def work(self, hole: Hole, shot: Shot | None) -> None:
        """Simulate a little more of the path. It starts again when done, since the aim and hazards move."""
        if shot is None or not shot.power:
            self.path, self._trial = [], None
            return
        if self._trial is None:
            self._trial = hole.trial()
            self._trial.shoot(*shot)
            self._dots, self._strokes = [hole.ball.centre()], self._trial.state.strokes
        trial = self._trial
        for _ in range(math.ceil(STEPS_A_FRAME / hole.burden())):
            trial.step()
            here = trial.ball.centre()
            lost = trial.state.strokes > self._strokes or trial.status.outcome == "lost"
            if lost or not trial.state.rolling:
                self.path, self._trial = [*self._dots[1:], here], None
                if lost:
                    self.ending = "lost"
                else:
                    self.ending = "stops" if trial.state.sunk_at is None else "drops"
                return
            if not trial.state.trip and math.dist(here, self._dots[-1]) >= DOT_SPACING:
                self._dots.append(here)


class PreviewLook(Solid):
    """Dots, and at their end a ring; two rings if the ball would drop, or a cross if it would be lost."""

    def __init__(self) -> None:
        super().__init__()
        self.dots = Instances(sphere(1, 7))
        self.dots.parent = self
        ring, stroke = soft_ring(0.6, 0.2), patch(Box(ZERO, Vec(0.25, 1.8), 45).corners())
        ends = {"stops": ring, "drops": ring + soft_ring(1.4, 0.25), "lost": stroke + stroke.turned(y=90)}
        self.ends = {name: Glow(model, parent=self, on_top=True, color=COLOR) for name, model in ends.items()}
        self.path: list[Point] = []

    def refresh(self, preview: Preview) -> None:
        self.visible = bool(preview.path)
        if preview.path and preview.path is not self.path:
            self.path, count = preview.path, len(preview.path)
            poses = np.hstack([self.path, np.tile(UPRIGHT, (count, 1))])
            self.dots.place(
                poses, np.full(count, DOT_SIZE), np.tile((*theme.rgba(COLOR)[:3], 0.6), (count, 1))
            )
            for name, end in self.ends.items():
                end.position, end.visible = self.path[-1], name == preview.ending
