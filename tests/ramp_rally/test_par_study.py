"""The golfer of the par study."""

import random

from common.kinematics import Vec
from ramp_rally.entities.ball import Ball
from ramp_rally.levels import course_file
from ramp_rally.rules import Hole
from tests.benchmarks.eye import Eye, Picture
from tests.benchmarks.golfer import TEMPERAMENTS, Golfer
from tests.ramp_rally.caddie import course

RAMP = """[[hole]]
par = 3
tee = [0, -8]
cup = [0, 9]
fairway = [[-5, -11], [-5, -4], [5, -4], [5, -11]]
track = [{points = [[0, -4, 0], [0, 4, 1]]}]
deck = [{corners = [[-7, 4], [-7, 14], [7, 14], [7, 4]], height = 1}]
"""


def test_it_chooses_a_shot_without_the_real_rules(monkeypatch):
    hole = Hole(*course("wilds").course.holes[8], [])
    golfer = Golfer(Eye(hole), TEMPERAMENTS["bold"], random.Random(1))
    for kind, name in ((Hole, "step"), (Hole, "trial"), (Ball, "roll")):
        monkeypatch.delattr(kind, name)
    stroke, heading, _ = golfer.plan(hole)
    assert abs((heading + 180) % 360 - 180) < 20 and stroke.heading != heading  # at the windmill, with a slip


def test_it_pictures_water_and_a_climb_and_gets_round():
    pond = Hole(*course("garden").course.holes[5], [])
    assert Picture(Eye(pond), pond, (pond.layout.cup - pond.layout.tee).heading, 20, 1).outcome == "lost"
    hole = Hole(*course_file.parse(RAMP, "ramp").holes[0], [])
    eye = Eye(hole)
    ends = [Picture(eye, hole, 0, speed, 1).path[-1] for speed in (8, 19)]
    assert [round(end.height) for end in ends] == [0, 1] and (ends[1].place - Vec(0, 9)).length < 4
    for temperament in TEMPERAMENTS.values():
        assert Golfer(eye, temperament, random.Random(1)).play_hole(hole, 8).strokes <= 4
