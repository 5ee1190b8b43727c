"""Each lesson's expected figures are read from its page, and measured in its scene as a pupil would."""

import re

import numpy as np
from pytest import approx

from common.simulation import STEP
from tests import lessons
from tests.drop_dummy.measure import measurements, opened


def run(page, seconds, **sliders):
    sandbox = opened(page)
    sandbox.tune(sandbox.usual._replace(**sliders))
    return measurements(sandbox, seconds)


def answers(page):
    return [
        [
            approx(float(number[0]), abs=10 ** -len(number[1] or ""))
            for number in re.finditer(r"\b\d+(?:\.(\d+))?(?![°\d])", answer.split("\n\n")[0])
        ]
        for answer in lessons.answers(page)
    ]


def landing(body, radius):
    return body[1 + np.argmax(body.y[1:] < radius + 0.005)]


def last_step_of_the_fall(ball):
    return ball[ball.vy.argmin()]


def tops(body):
    return body[1:-1][(body.y[1:-1] > body.y[:-2]) & (body.y[1:-1] >= body.y[2:])]


def test_free_fall():
    page = "free-fall"
    worlds = [run(page, 3.6, gravity=gravity).values() for gravity in (1.62, 9.81, 24.79, 3.71)]
    assert all(landing(light, 0.5).time == landing(heavy, 0.5).time for light, heavy in worlds)
    (moon, _), (earth, heavy), (jupiter, _), (mars, _) = worlds
    ends = [last_step_of_the_fall(ball) for ball in (moon, earth, jupiter)]
    near, far = 10.5 - earth.y[[60, 120]]
    assert answers(page) == [  # the landing is half a step, on average, after the last reading
        [heavy.potential[0] / earth.potential[0]] * 2,
        [figure for end in ends for figure in (end.time + STEP / 2, -end.vy * (1 + STEP / 2 / end.time))],
        [-end.vy / end.time for end in ends],
        [near, far, far / near],
        [last_step_of_the_fall(mars).time],
    ]


def test_bounces():
    page = "bounces"
    ball, cube = run(page, 6).values()
    halfway, peaks = ball[np.argmin(abs(ball.y[:150] - 4.5))], tops(ball)[:3]
    heights = np.array([ball.y[0], *peaks.y]) - 0.5
    shares = heights[1:] / heights[:-1]
    assert np.ptp(shares) < 0.01 and ball.kinetic[0] == 0
    assert answers(page) == [
        [ball.potential[0], 2, 9.81, ball.y[0]],
        [halfway.kinetic, halfway.potential],
        [figure for peak in peaks for figure in (peak.y, peak.kinetic + peak.potential)],
        [100 * shares.mean(), shares.mean() ** 0.5],
        [cube.potential[0] - cube.potential[-1] - cube.kinetic[-1]],
        [tops(run(page, 8, bounce=2)["ball"])[2].y],
    ]


def test_projectiles():
    page = "projectiles"
    balls = [ball for _, ball in sorted(run(page, 2).items())]
    middle, top = balls[1], np.argmax(balls[1].y)
    dots = np.diff(middle.x[:170:12])
    assert np.ptp(dots) < 1e-6
    assert answers(page) == [
        [landing(ball, 0.3).x + 8 for ball in balls],
        [figure for ball in balls for figure in (landing(ball, 0.3).time, ball.y.max() - 0.3)],
        [np.hypot(middle.vx[top], middle.vy[top]), (middle.vy[top - 1] - middle.vy[top]) / STEP],
        [dots[0]],
        [landing(run(page, 1, gravity=24.79)["45° ball"], 0.3).x + 8],
    ]
