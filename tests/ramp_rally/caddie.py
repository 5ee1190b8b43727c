"""Finds good shots by trying them with the real rules."""

import math

from common.simulation import STEP
from ramp_rally.__main__ import INFO
from ramp_rally.entities.ball import Ball
from ramp_rally.levels import course_file
from ramp_rally.rules import Hole


def course(name):
    return course_file.load(INFO.find_level(name))


def classic():
    return course("classic")


def names(play):
    return [event.name for event in play.events]


def hole(number, ball=None, time=0.0, obstacles=None, strokes=0):
    layout, own = classic().course.holes[number - 1]
    hole = Hole(layout, own if obstacles is None else obstacles, [])
    hole.state.ball, hole.state.time, hole.state.strokes = Ball(ball or layout.tee), time, strokes
    hole.step()
    return hole


def roll_out(hole, heading, power):
    """Play a shot to its end, and return the seconds that it took."""
    hole.shoot(heading, power)
    steps = 0
    while hole.state.rolling:
        hole.step()
        steps += 1
    return steps * STEP


def best_shot(hole, delays=(0,)):
    """The shot that ends nearest to the cup, whichever of these many seconds it is played late."""

    def miss(shot, delay):
        trial = hole.trial()
        trial.state.time += delay
        roll_out(trial, *shot)
        return 0 if trial.state.sunk_at else math.dist(trial.ball.position, hole.layout.cup)

    straight = (hole.layout.cup - hole.ball.position).heading
    powers = (0.05, 0.09, 0.14, 0.2, 0.3, 0.5, 0.75, 1)
    shots = [(straight + off, power) for off in (0, -14, 14, -35, 35) for power in powers]
    return min(shots, key=lambda shot: sum(miss(shot, delay) for delay in delays))
