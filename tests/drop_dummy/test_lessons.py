"""Each lesson is measured through the lab, and must give its teacher's page's figures and the textbook's."""

from math import cos, pi, radians, sin, sqrt, tan

import numpy as np
from pytest import approx

from common.lab.data import READ_EVERY
from common.lab.gates import Gate, GateTimer
from common.lab.lab import Lab
from common.lab.quantities import QUANTITIES
from common.lab.rows import SYSTEM
from common.simulation import STEP
from drop_dummy.levels import scene_file
from drop_dummy.ui.lab_changes import BodyKeys
from tests.lessons import figures, lesson_on

G, MOON, MARS, JUPITER = 9.81, 1.62, 3.71, 24.79


class Run:
    """A lesson's level, played with the lab open. Each change is (body, key, value), as on the Change page."""

    def __init__(self, level, seconds, *changes, **sliders):
        lesson, lab = lesson_on(level), Lab()
        self.setup = lesson.setup()
        assert set(sliders) <= set(self.setup.sliders)
        document = scene_file.read(lesson.level)
        for body, key, value in changes:
            sandbox = scene_file.build(document)
            actor = next(actor for actor in sandbox.actors if actor.name == body)
            offered = BodyKeys(sandbox, document, actor, self.setup.changes)
            document = document.with_changes(offered.changes(key, value))
            sandbox.close()
        lab.begin(rules := scene_file.build(document))
        assert rules.starts_paused
        lab.measuring = True
        rules.tune(rules.usual._replace(**sliders))
        for step in range(round(seconds / STEP) + 1):
            if step % READ_EVERY == 0:
                lab.keep_reading(replace=True)
            rules.step()
        rules.close()
        self.logbook = lab.logbook

    def of(self, body, key):
        steps, rows = self.logbook.track(body, 0, self.logbook.last)
        return steps * STEP if key == "time" else QUANTITIES[key].of(rows)

    def at(self, time, body, *keys):
        reading = abs(self.of(body, "time") - time).argmin()
        return [float(self.of(body, key)[reading]) for key in keys]

    def gate(self, number):
        return GateTimer(Gate(*self.setup.gates[number])).passings(self.logbook)

    def timed(self, number):
        """The time and the speed of the first body through a gate."""
        return [self.gate(number)[0].time, self.gate(number)[0].speed]

    def peaks(self, body):
        """The times at which it is highest."""
        height = self.of(body, "height")
        return self.of(body, "time")[1:-1][(height[1:-1] > height[:-2]) & (height[1:-1] >= height[2:])]

    def landing(self, body, radius):
        """The time of its last reading in the air."""
        return self.of(body, "time")[2:][np.argmax(self.of(body, "height")[3:] < radius + 0.005)]


def confirm(level, measured, textbook):
    """Both lists have the figures of each answer in turn."""
    printed = figures(level)
    assert [list(answer) for answer in measured] == printed
    assert [list(answer) for answer in textbook] == printed


def test_free_fall():
    earth, moon, jupiter, mars = (
        Run("free-fall", 3.2 if g == MOON else 2.2, gravity=g) for g in (G, MOON, JUPITER, MARS)
    )
    for run in earth, moon, jupiter:
        first, second = run.gate(1)
        assert first.time == approx(second.time)

    def fall(height, g):
        return [sqrt(2 * height / g), sqrt(2 * g * height)]

    confirm(
        "free-fall",
        [
            earth.at(0.5, "1 kg ball", "weight") + earth.at(0.5, "100 kg ball", "weight"),
            [*earth.timed(0), *earth.timed(1), earth.timed(1)[0] / earth.timed(0)[0]],
            moon.timed(1) + jupiter.timed(1),
            [run.at(0.5, "1 kg ball", "acceleration")[0] for run in (earth, moon, jupiter)],
            mars.timed(1)[:1],
        ],
        [
            [G, 100 * G],
            [*fall(2, G), *fall(8, G), 2],
            fall(8, MOON) + fall(8, JUPITER),
            [G, MOON, JUPITER],
            fall(8, MARS)[:1],
        ],
    )


def test_terminal_velocity():
    level = "terminal-velocity"
    run, wide, airless = Run(level, 4.5), Run(level, 3, ("Red", "radius", 1)), Run(level, 2, drag=0)
    blue, red = run.at(4.4, "Blue", "speed", "drag"), run.at(2.6, "Red", "speed", "drag", "force")
    assert airless.landing("Blue", 0.5) == airless.landing("Red", 0.5)

    def terminal(mass, radius=0.5):
        return sqrt(2 * mass * G / (1.2 * 0.47 * pi * radius**2))

    share = np.tanh(G * 0.3 / terminal(1))  # of its terminal velocity, at 0.3 s
    confirm(
        level,
        [
            run.at(0.3, "Red", "weight", "speed", "drag", "acceleration"),
            [blue[0], red[0]],
            [blue[1], *red[1:]],
            [red[0] / blue[0]],
            wide.at(3, "Red", "speed"),
            [airless.landing("Red", 0.5) + STEP],
        ],
        [
            [G, terminal(1) * share, G * share**2, G * (1 - share**2)],
            [terminal(0.25), terminal(1)],
            [0.25 * G, G, 0],
            [2],
            [terminal(1, 1)],
            [sqrt(2 * 15 / G)],
        ],
    )


def test_projectiles():
    run, angles = Run("projectiles", 2), (30, 45, 60)
    others = Run("projectiles", 2.1, ("30° ball", "launch_angle", 20), ("60° ball", "launch_angle", 70))

    def flight(run, ball):
        """The range, the rise and the time."""
        last = run.landing(ball, 0.3)
        x, vx, height, vy = run.at(last, ball, "x", "vx", "height", "vy")
        rest = (height - 0.3) / -vy
        return x + vx * rest + 8, run.of(ball, "height").max() - 0.3, last + rest

    def formula(angle):
        vx, vy = 10 * cos(radians(angle)), 10 * sin(radians(angle))
        return vx * 2 * vy / G, vy**2 / 2 / G, 2 * vy / G

    def answers(flights, top, low):
        ranges = [one[0] for one in flights]
        return [ranges, [n for one in flights for n in one[1:]], top, [top[0] * flights[1][2]], [low]]

    assert flight(others, "30° ball")[0] == approx(flight(others, "60° ball")[0], abs=0.01)
    top = run.at(run.peaks("45° ball")[0], "45° ball", "vx", "acceleration")
    confirm(
        "projectiles",
        answers([flight(run, f"{angle}° ball") for angle in angles], top, flight(others, "30° ball")[0]),
        answers(list(map(formula, angles)), [10 * cos(pi / 4), G], formula(20)[0]),
    )


def test_the_inclined_plane():
    level, slopes = "inclined-plane", (radians(30), radians(45))
    run, rough = Run(level, 1.5), Run(level, 0.6, ("Blue", "friction", 0.2))
    heavy = Run(level, 1.5, ("Blue", "mass", 4))
    slides = {
        mu: Run(level, 2, ("Blue", "friction", mu)).at(2, "Blue", "speed")[0] > 0.02 for mu in (0.57, 0.58)
    }
    assert slides == {0.57: True, 0.58: False}
    friction, contact, acceleration = rough.at(0.5, "Blue", "friction", "contact", "acceleration")
    weight, speed = 2 * G, sqrt(2 * G * 2.5)
    grip = 0.2 * weight * cos(slopes[0])
    confirm(
        level,
        [
            run.timed(0) + run.timed(1),
            run.at(0.5, "Blue", "force", "acceleration") + run.at(0.5, "Red", "force", "acceleration"),
            run.at(0.5, "Blue", "weight", "contact") + run.at(0.5, "Red", "contact"),
            [friction, friction / contact, acceleration],
            slides,
            heavy.timed(0)[:1],
        ],
        [
            [n for slope in slopes for n in (speed / (G * sin(slope)), speed)],
            [n for slope in slopes for n in (weight * sin(slope), G * sin(slope))],
            [weight, *(weight * cos(slope) for slope in slopes)],
            [grip, 0.2, (weight * sin(slopes[0]) - grip) / 2],
            [tan(slopes[0])] * 2,
            [speed / (G * sin(slopes[0]))],
        ],
    )


def test_bounces():
    run, dull = Run("bounces", 6), Run("bounces", 2.5, ("ball", "bounce", 0.5))
    tops = [run.at(time, "ball", "height", "total") for time in run.peaks("ball")[:3]]
    rises = np.array([8.5, *(top[0] for top in tops)]) - 0.5
    share, (start,) = (rises[1:] / rises[:-1]).mean(), run.at(0, "cube", "total")
    assert np.ptp(run.of(SYSTEM, "total")) < 0.5
    heights = [0.5 + 8 * 0.78 ** (2 * bounce) for bounce in (1, 2, 3)]
    confirm(
        "bounces",
        [
            run.at(0, "ball", "potential"),
            run.at(sqrt(2 * 4 / G), "ball", "kinetic", "potential"),
            [n for top in tops for n in top],
            [100 * share, sqrt(share)],
            [start - run.at(6, "cube", "total")[0], *run.at(6, SYSTEM, "total")],
            dull.at(dull.peaks("ball")[0], "ball", "height"),
        ],
        [
            [2 * G * 8.5],
            [2 * G * 4, 2 * G * 4.5],
            [n for height in heights for n in (height, 2 * G * height)],
            [100 * 0.78**2, 0.78],
            [2 * G * 8, 4 * G * 8.5],
            [0.5 + 8 * 0.5**2],
        ],
    )


def test_momentum():
    run, stuck = Run("momentum", 2), Run("momentum", 2, ("Blue", "bounce", 0))
    equal = Run("momentum", 2, ("Blue", "mass", 3))

    def after(run, key, bodies=("Blue", "Red")):
        return [run.at(2, body, key)[0] for body in bodies]

    def elastic(first, second):
        return [2 * (first - second) / (first + second), 2 * 2 * first / (first + second)]

    assert np.ptp(run.of(SYSTEM, "px")) < 0.005 and np.ptp(after(stuck, "vx")) < 0.005
    (blue, red), together = elastic(1, 3), 1 * 2 / (1 + 3)
    confirm(
        "momentum",
        [
            after(run, "vx"),
            after(run, "px", ("Blue", "Red", SYSTEM)),
            [run.at(0, "Blue", "px")[0] - after(run, "px")[0], after(run, "px")[1]],
            after(stuck, "vx")[:1],
            run.at(0, SYSTEM, "kinetic")
            + run.at(2, SYSTEM, "kinetic")
            + stuck.at(2, SYSTEM, "kinetic", "heat"),
            after(equal, "vx"),
        ],
        [
            [blue, red],
            [blue, 3 * red, 1 * 2],
            [2 - blue, 3 * red],
            [together],
            [2**2 / 2, (blue**2 + 3 * red**2) / 2, 4 * together**2 / 2, 2 - 4 * together**2 / 2],
            elastic(3, 3),
        ],
    )


def test_levers():
    def sinks(run, body):
        return float(run.of(body, "height")[0] - run.of(body, "height")[-1])

    names, first = ("Blue", "Green", "Red"), Run("levers", 1)
    assert [sinks(first, name) > 0 for name in names] == [True, True, False]
    distances = [abs(first.at(0, body, "x")[0]) for body in ("Blue's load", *names)]
    masses = [6 * 2 / distance for distance in distances[1:]]
    level = Run("levers", 3, *((name, "mass", mass) for name, mass in zip(names, masses, strict=True)))
    heavy = Run("levers", 2, ("Blue's load", "mass", 30), ("Blue", "mass", 15), ("Red", "mass", 12.1))
    assert max(abs(sinks(level, name)) for name in names) < 0.005 and abs(sinks(heavy, "Blue")) < 0.005
    assert sinks(heavy, "Red") > 0.01
    weights = [level.at(1, body, "weight")[0] for body in ("Blue's load", *names)]
    assert np.ptp(np.multiply(weights, distances)) < 0.01
    confirm(
        "levers",
        [
            distances,
            [level.at(1, name, "mass")[0] for name in names],
            [*weights, weights[0] * distances[0]],
            heavy.at(1, "Blue", "mass"),
            [0.1 * sinks(first, "Blue") / -sinks(first, "Blue's load")],
        ],
        [
            [2, 4, 3, 1],
            [12 / 4, 12 / 3, 12],
            [6 * G, 3 * G, 4 * G, 12 * G, 6 * G * 2],
            [30 * 2 / 4],
            [0.1 * 4 / 2],
        ],
    )


def test_the_spring():
    def at_rest(mass):
        force, height = Run("spring", 3.5, ("Weight", "mass", mass)).at(3.5, "Weight", "spring", "height")
        return force, 5 - height

    rests = [at_rest(mass) for mass in (1, 2, 3)]
    light, heavy = (
        Run("spring", 1.7 * sqrt(mass), ("Weight", "mass", mass), ("Weight", "spring_damping", 0))
        for mass in (1, 4)
    )
    height, potential, elastic = light.at(
        light.peaks("Weight")[0] / 2, "Weight", "height", "potential", "elastic"
    )
    stiffness, lowest = rests[2][0] / rests[2][1], 2 * G / 20
    confirm(
        "spring",
        [
            [n for rest in rests for n in rest],
            [stiffness],
            [stiffness * 1.23 / G],
            [run.gate(0)[2].time - run.gate(0)[0].time for run in (light, heavy)],
            [5 - height, light.at(0, "Weight", "potential")[0] - potential, elastic],
        ],
        [
            [n for mass in (1, 2, 3) for n in (mass * G, mass * G / 20)],
            [20],
            [20 * 1.23 / G],
            [2 * pi * sqrt(mass / 20) for mass in (1, 4)],
            [lowest, G * lowest, 20 * lowest**2 / 2],
        ],
    )


def test_the_pendulum():
    def measured(mass, length, g):
        run = Run(
            "pendulum",
            0.8 * formula(mass, length, g),
            ("Bob", "mass", mass),
            ("Bob", "rope_length", length),
            gravity=g,
        )
        return 2 * (run.gate(0)[1].time - run.gate(0)[0].time)

    def formula(mass, length, g):
        return 2 * pi * sqrt(length / g) * (1 + radians(15) ** 2 / 16)

    def answers(period, bottom):
        light, heavy, short, long = (period(*pair, G) for pair in ((1, 2), (5, 2), (5, 1), (5, 4)))
        moon = period(5, 2, MOON)
        return [
            [light, heavy],
            [short, long, long / short],
            [moon],
            [8 * pi**2 / t**2 for t in (heavy, moon)],
            bottom,
        ]

    run, drop = Run("pendulum", 1), 2 * (1 - cos(radians(15)))
    confirm(
        "pendulum",
        answers(measured, [run.timed(0)[1], np.ptp(run.of("Bob", "height"))]),
        answers(formula, [sqrt(2 * G * drop), drop]),
    )
