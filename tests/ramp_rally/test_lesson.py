"""The friction lesson's figures are those that a pupil will read."""

import re

import numpy as np
import pytest

from common.app.history import History
from common.lab.lab import Lab
from common.lab.quantities import acceleration
from ramp_rally.__main__ import INFO
from tests.lessons import answers, lesson_on

LESSON = lesson_on("friction")


def shoot(heading, power=1.0, **sliders):
    """The first and last readings, and the acceleration at each speed."""
    history = History(Lab())
    history.begin(INFO.load(LESSON.level, 1))
    history.lab.measuring, rules = True, history.rules
    rules.practise(1)
    rules.tune(rules.usual._replace(**sliders))
    rules.shoot(heading, power)
    first, accelerations = rules.readings()[0], {}
    while rules.hole.state.rolling and rules.time < 6:
        history.step()
        history.step()
        history.end_frame()
        speed = np.linalg.norm(rules.readings()[0].velocity)
        accelerations[speed] = np.linalg.norm(acceleration(history.reading().row("ball")))
    return first, rules.readings()[0], accelerations


def test_the_figures():
    (start, on_grass, accelerations), (_, in_sand, _) = shoot(90), shoot(-90)
    distances = [on_grass.position[0], -in_sand.position[0]]
    measured = [start.kinetic, *distances, *(start.kinetic / distance for distance in distances)]
    measured += [accelerations[min(accelerations, key=lambda at: abs(at - speed))] for speed in (20, 10, 2)]
    for sliders in ({}, {"friction": 3}, {"friction": 3, "gravity": 1.62}):
        steady = list(shoot(90, 0.1, drag=0, **sliders)[2].values())[:-2]
        assert max(steady) == pytest.approx(min(steady))
        measured.append(steady[0])
    printed = map(float, re.findall(r"\*\*([\d.]+)\*\*", "".join(answers("friction"))))
    assert measured == pytest.approx(list(printed), rel=0.015, abs=0.005)
