"""Courses at the limits of size, and the outline tests that let them open quickly."""

import json
import math
import random

import numpy as np
import pytest

from common.kinematics import Outline, Vec, toward
from common.levels.errors import LevelError
from ramp_rally import outlines
from ramp_rally.fill import filled
from ramp_rally.levels import course_file
from ramp_rally.ui import aim
from ramp_rally.view import camera
from ramp_rally.view.decks import turf_in
from tests.ramp_rally.random_holes import table

HOLE = "[[hole]]\npar = 3\ntee = [0, -9]\ncup = [0, 9]\n"


def ring(x, z, radius, count):
    return [Vec(*(round(n, 2) for n in Vec(x, z) + toward(360 * n / count) * radius)) for n in range(count)]


def strip(length):
    end = length / 2
    fairway = [[-7, -end], [-7, end], [7, end], [7, -end]]
    return f"[[hole]]\npar = 30\ntee = [0, {4 - end}]\ncup = [0, {end - 4}]\nfairway = {fairway}\n"


def scribble(chance, count):
    return Outline([Vec(chance.uniform(-9, 9), chance.uniform(-9, 9)) for _ in range(count)])


ROUND = HOLE + f"fairway = {json.dumps(ring(0, 0, 25, 200))}\n"
ISLANDS = ROUND + f"islands = {json.dumps([ring(60 * n, 0, 25, 200) for n in range(1, 9)])}\n"
SAND = table("sand", corners=ring(0, 0, 20, 200))
BUMPER = table("bumper", position=[5, 5])
LIMITS = {
    "2,200 corners, and the limit is 2,000": (ISLANDS + SAND, ISLANDS + SAND * 2),
    "8,200 corners, and the limit is 8,000": (ROUND * 40, ROUND * 41),
    "3,001 things, and the limit is 3,000": (
        (HOLE + BUMPER * 200) * 15,
        (HOLE + BUMPER * 200) * 15 + HOLE + BUMPER,
    ),
    "701 units from end to end, and the limit is 700": (strip(700), strip(701)),
    "limit of 250,000 characters": (HOLE.ljust(250_000), HOLE.ljust(250_001)),
}


@pytest.mark.parametrize("message", LIMITS)
def test_a_course_at_a_limit_opens_and_one_past_it_names_the_limit(message):
    at_it, past_it = LIMITS[message]
    assert course_file.parse(at_it, "mine").holes
    with pytest.raises(LevelError, match=message):
        course_file.parse(past_it, "mine")


@pytest.mark.parametrize(
    "island",
    [
        ring(0, 0, 3, 5),
        ring(0, 0, 60, 5),
        [(-11, -24), (-11, 24), (11, 24), (11, -24)],
        [(-40, 1), (-40, 1.5), (90, 1)],
    ],
    ids=["inside", "round it", "the same", "across it"],
)
def test_an_island_that_overlaps_is_refused(island):
    with pytest.raises(LevelError, match="an island overlaps"):
        course_file.parse(HOLE + f"islands = [{json.dumps(island)}]", "mine")


def test_many_points_at_once_get_the_same_answers_as_one_at_a_time():
    chance, crossing = random.Random(1), 0
    for _ in range(100):
        outline, points = scribble(chance, chance.randint(3, 6)), scribble(chance, 20).corners
        assert outlines.inside(outline, points).tolist() == [outline.contains(point) for point in points]
        depths = [[edge.contact(point, 99).depth for edge in outline.edges] for point in points]
        assert outlines.distances(outline, points) == pytest.approx(99 - np.array(depths))
        if any(edge.crosses(other) for edge in outline.edges for other in outline.edges):
            assert outlines.crosses_itself(outline)
            crossing += 1
    assert crossing > 20 and not outlines.crosses_itself(Outline(ring(0, 0, 25, 200)))


def test_what_is_drawn_of_an_area_is_what_the_ball_meets_even_if_its_islands_overlap():
    shore = Outline([corner * (1, 0.7)[n % 2] for n, corner in enumerate(ring(0, 0, 10, 14))])
    islands = [Outline(ring(x, 1, 3, 9)) for x in (-2, 1, 9, 30)]
    model, chance = filled(shore, *islands), random.Random(1)
    triangles = [
        Outline([Vec(x, z) for x, _, z in corners]) for corners in model.points[model.triangles].tolist()
    ]
    for point in scribble(chance, 400).corners:
        covered = shore.contains(point) and not any(island.contains(point) for island in islands)
        assert sum(triangle.contains(point) for triangle in triangles) == covered


@pytest.mark.parametrize("length", [90, 700])
def test_on_a_large_hole_the_ball_and_the_cup_show_and_the_camera_closes_in(length):
    layout, _ = course_file.parse(strip(length), "mine").holes[0]
    for width in (405, 1280):
        for share in (0, 0.5, 0.99):
            ball = layout.tee.blended(layout.cup, share)
            view, _ = camera.framed(layout, width, ball=ball)
            for x, y in (view.to_screen(place.at_height(0.6)) for place in (ball, layout.cup)):
                assert 20 < x < width - 20 and 84 < y < 624
            centre = ball.at_height(0.6)
            behind = view.to_screen((ball - toward(20) * 15).at_height(0.6))
            assert aim.shot_for(view, centre, view.to_screen(centre), behind).heading == pytest.approx(20)
        assert (
            math.dist(view.to_screen(ball.at_height(0)), view.to_screen((1, 0, ball.z))) > 8
        )  # pixels a unit


def test_turf_is_drawn_with_the_cup_anywhere_as_it_may_be_in_the_editor():
    """Panda3D's triangulator crashes on a hole that crosses its outline."""
    for seed in range(60):
        chance = random.Random(seed)
        shore = scribble(chance, 7) if seed % 2 else Outline(ring(0, 0, 8, 5))
        start, end = chance.choice(shore.edges)
        cup = start.blended(end, chance.choice([0, 0.5])) * chance.uniform(0.7, 1.05)
        model = turf_in(shore, cup)
        triangles = [
            Outline([Vec(x, z) for x, _, z in corners])
            for corners in model.points[model.triangles].tolist()
            if len(set(map(tuple, corners))) == 3
        ]
        assert seed % 2 or (triangles and not any(one.contains(cup) for one in triangles)), seed
