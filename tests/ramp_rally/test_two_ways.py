"""Each hole of Summit and Overdrive has a safe tee shot, and a bold one that gets much further."""

import pytest

from ramp_rally.levels.route import Route
from ramp_rally.levels.solver import Stroke, play
from ramp_rally.rules import Hole
from tests.ramp_rally.caddie import course

SLIP = 2  # degrees by which either shot may be off
GAIN = 4  # units nearer to the cup that the bold shot ends, at least

# For each hole, the safe shot and then the bold one.
TEE_SHOTS = {
    "summit": [
        (Stroke(109, 0.7), Stroke(88, 0.65)),
        (Stroke(180, 0.2), Stroke(180, 0.3)),
        (Stroke(90, 0.3), Stroke(92, 0.85)),
        (Stroke(97, 0.6), Stroke(80, 0.45)),
        (Stroke(90, 1), Stroke(123, 0.9)),
        (Stroke(180, 0.8), Stroke(90, 0.65)),
        (Stroke(180, 0.7), Stroke(272, 0.75)),
        (Stroke(0, 0.8), Stroke(90, 0.6)),
        (Stroke(175, 0.6), Stroke(90, 1)),
    ],
    "overdrive": [
        (Stroke(98, 1), Stroke(75, 0.9)),
        (Stroke(8, 0.7), Stroke(90, 0.85)),
        (Stroke(0, 0.6), Stroke(90, 0.9)),
        (Stroke(133, 0.7), Stroke(160, 0.3)),
        (Stroke(180, 0.9), Stroke(90, 0.85)),
        (Stroke(90, 0.5), Stroke(270, 1, wait=0.6)),
        (Stroke(90, 0.35), Stroke(90, 1)),
        (Stroke(180, 1), Stroke(90, 0.8, wait=0.2)),
        (Stroke(72, 1), Stroke(90, 1)),
    ],
}


@pytest.mark.parametrize("name", TEE_SHOTS)
def test_the_bold_way_gains_ground_and_neither_needs_a_perfect_aim(name):
    for (layout, things), shots in zip(course(name).course.holes, TEE_SHOTS[name], strict=True):
        hole = Hole(layout, things, [])
        route = Route(hole)
        for slip in (-SLIP, SLIP):
            ends = [play(hole, shot._replace(heading=shot.heading + slip)) for shot in shots]
            assert [end.strokes for end in ends] == [1, 1], layout.name
            safe, bold = (route.distance(end.ball.position, end.ball.floor) for end in ends)
            assert bold + GAIN < safe, layout.name
