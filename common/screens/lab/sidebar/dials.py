"""The sliders that change a game's physics."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from common import theme
from common.hud import Column, Label, Readout, Row, Slider
from common.hud.choice import cell
from common.kinematics import clamp
from common.screens.lab.style import WIDTH, button
from common.simulation import DIALS, Simulation

WORLDS = {"Moon": 1.62, "Mars": 3.71, "Earth": 9.81, "Jupiter": 24.79}  # m/s²
VALUE_WIDTH = 200  # pixels


class Range(NamedTuple):
    lowest: float
    highest: float
    step: float


RANGES = {
    "gravity": Range(0.0, 30.0, 0.5),
    "drag": Range(0.0, 5.0, 0.1),
    "friction": Range(0.0, 3.0, 0.1),
    "bounce": Range(0.0, 2.0, 0.05),
}


class Dials(Column):
    def __init__(self, rules: Simulation[Any], wanted: Sequence[str]) -> None:
        self.rules = rules
        dials = [dial for dial in rules.dials if dial in wanted]
        self.sliders = {
            dial: Slider(partial(self.slide_to, dial), partial(self.slide_by, dial), WIDTH) for dial in dials
        }
        self.values = {dial: Readout(17, theme.GOLD, True, VALUE_WIDTH, align=1) for dial in dials}
        worlds = WORLDS | {"Game": rules.usual.gravity} if "gravity" in dials else {}
        self.worlds = [
            (gravity, button(name, partial(self.turn, "gravity", gravity), (WIDTH - 16) / 5))
            for name, gravity in worlds.items()
        ]
        parts = []
        for dial, slider in self.sliders.items():
            name = cell(Label(DIALS[dial][0], 17, bold=True), WIDTH - VALUE_WIDTH, 0)
            parts.append(Column(Row(name, self.values[dial], gap=0), slider, gap=-2))
            if dial == "gravity":
                parts.append(Row(*(world for _, world in self.worlds), gap=4))
        super().__init__(*parts, button("Put all back", lambda: rules.tune(rules.usual), WIDTH), gap=6)

    def turn(self, dial: str, value: float) -> None:
        if value != getattr(self.rules.physics, dial):
            self.rules.tune(self.rules.physics._replace(**{dial: value}))

    def turn_near(self, dial: str, value: float) -> None:
        lowest, highest, step = RANGES[dial]
        self.turn(dial, clamp(round(round(value / step) * step, 2), lowest, highest))

    def slide_to(self, dial: str, share: float) -> None:
        lowest, highest, _ = RANGES[dial]
        self.turn_near(dial, lowest + (highest - lowest) * share)

    def slide_by(self, dial: str, way: int) -> None:
        self.turn_near(dial, getattr(self.rules.physics, dial) + way * RANGES[dial].step)

    def refresh(self) -> None:
        for dial, slider in self.sliders.items():
            value = getattr(self.rules.physics, dial)
            lowest, highest, _ = RANGES[dial]
            slider.share = (value - lowest) / (highest - lowest)
            self.values[dial].text = f"{value:g} m/s²" if dial == "gravity" else f"{value:.0%}"
        for gravity, world in self.worlds:
            world.lit = gravity == self.rules.physics.gravity
