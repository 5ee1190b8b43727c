"""Links agree with the textbook under the default settings, and stay steady under abuse."""

import csv
import io
import itertools
import math
import random

import numpy as np
import pytest

from common.lab.data import DataFile
from drop_dummy.physics.links import equations
from drop_dummy.physics.links.banded import BandedSystem
from drop_dummy.rules.measuring.readings import reading
from tests.drop_dummy.machines import (
    G,
    body,
    bridge,
    built,
    car,
    chain,
    energy,
    on,
    pendulum,
    period_of,
    play,
    table,
    true_period,
    widest_gap,
)
from tests.drop_dummy.measure import assert_sound

EARTH = f"gravity = {G}"


def test_pendulums_and_springs_keep_time_and_swing_for_a_minute():
    """So many bodies leave no time for substeps, which is the least exact case."""
    bobs = [
        (kind, length, degrees, radius, mass)
        for kind in ("rope", "rod")
        for length in (0.3, 1, 3, 10)
        for degrees, radius, mass in ((2, 0.05, 0.01), (10, 0.7, 1000), (30, 0.1, 1), (45, 0.58, 2))
    ]
    springs = [(20, 1), (3000, 100)]
    texts = [pendulum(f"bob {n}", *bob, z=1.5 * n - 24) for n, bob in enumerate(bobs)]
    for n, (stiffness, mass) in enumerate(springs):
        texts.append(table("ball", name=f"weight {n}", position=(20, 6, 3 * n), mass=mass))
        texts.append(table("spring", ends=[(20, 9, 3 * n), f"weight {n}"], stiffness=stiffness))
    sandbox = built(EARTH, "arena = 60", *texts)

    def watch(_):
        weights = [reading(actor, G) for actor in sandbox.actors[len(bobs) :]]
        swings = [actor.rig.poses()[0, 0] for actor in sandbox.actors[: len(bobs)]]
        return [*swings, *(one.position[1] for one in weights), *(w.kinetic + w.potential for w in weights)]

    film = play(sandbox, 60, watch, every=4).T
    times = np.arange(film.shape[1]) / 30
    for (_, length, degrees, *_), x in zip(bobs, film, strict=False):
        assert period_of(times, x) == pytest.approx(true_period(length, degrees), rel=0.001)
        assert abs(x[-220:]).max() == pytest.approx(x[0], rel=0.005)
    for (stiffness, mass), y, total in zip(springs, film[-4:-2], film[-2:], strict=True):
        sag = mass * G / stiffness
        assert period_of(times, y - 6 + sag) == pytest.approx(math.tau * math.sqrt(sag / G), rel=0.001)
        assert np.ptp(total) < 0.005 * stiffness * sag**2 / 2  # of the swing's energy, not of all that it has


def test_the_csv_counts_a_stiff_spring_s_energy_once():
    balls = [table("ball", name=name, position=(x, 5, 0), mass=1) for name, x in (("a", -2), ("b", 2))]
    sandbox = built("gravity = 0", *balls, table("spring", ends=["a", "b"], length=3.5, stiffness=800))
    data = DataFile(io.StringIO())
    play(sandbox, 1, lambda _: data.write(sandbox.time, sandbox.readings()) or 0)
    rows = list(csv.DictReader(data.file.getvalue().splitlines()))
    totals = np.reshape([float(row["kinetic"]) + float(row["potential"]) for row in rows], (-1, 2)).sum(1)
    assert totals == pytest.approx(800 * 0.5**2 / 2, rel=0.005)
    assert max(float(row["kinetic"]) for row in rows) > 49


def test_a_linked_body_has_drag_only_if_it_is_asked_for():
    def speed_after_a_second(top="", **keys):
        ball = table("ball", name="b", position=(0, 5, 0), velocity=(1, 0, 0), **keys)
        sandbox = built("gravity = 0", top, ball, table("rope", ends=[(0, 9, 0), "b"], length=9))
        play(sandbox, 1)
        return body(sandbox, "b").velocity.x

    speeds = [speed_after_a_second(), speed_after_a_second(drag=0.03), speed_after_a_second("drag = 3")]
    assert speeds == pytest.approx([1, 0.97, 0.97**2], abs=0.001)


def test_a_damper_and_a_bungee_cord_follow_their_formulas():
    sandbox = built(
        EARTH,
        table("ball", name="damped", position=(0, 9, 0), mass=1),
        table("spring", ends=[(0, 12, 0), "damped"], stiffness=25, damping=2),
        table("ball", name="jumper", position=(4, 15, 0), mass=70),
        table("rope", ends=[(4, 15, 0), "jumper"], length=4, stiffness=400),
    )
    damped, jumper = play(sandbox, 3.6, lambda _: [actor.body.position.y for actor in sandbox.actors], 2).T
    assert 9 - damped.min() == pytest.approx(G / 25 * (1 + math.exp(-math.pi / math.sqrt(24))), rel=0.005)
    fall = 15 - jumper.min()
    assert 400 * (fall - 4) ** 2 / 2 == pytest.approx(70 * G * fall, rel=0.005)
    assert jumper[100:].max() == pytest.approx(15, abs=0.05)


@pytest.mark.parametrize("kind", ["rope", "rod", "spring", "hinge", "weld"])
def test_two_linked_bodies_keep_their_momentum(kind):
    sandbox = built(
        "gravity = 0",
        table("cube", name="a", position=(0, 15, 0), velocity=(0, 1, 0.5), spin=(0.3, 0, 0.2), mass=3),
        table("ball", name="b", position=(3, 15, 0), velocity=(2, -2, 0), mass=1),
        table(kind, ends=[on("a", 0.6, 0.3, 0), "b"]),
    )
    film = play(sandbox, 1, lambda _: [one.velocity for one in sandbox.readings()], 6)
    assert abs(3 * film[:, 0] + film[:, 1] - (2, 1, 1.5)).max() < 0.002
    assert math.dist(film[0, 1], film[-1, 1]) > 0.3


def test_newtons_cradle_passes_its_swing_on():
    places = [(-4 * math.sin(0.5), 9 - 4 * math.cos(0.5), 0), *((x, 5, 0) for x in range(1, 5))]
    texts = [table("ball", name=f"b{x}", position=at, radius=0.5, bounce=1) for x, at in enumerate(places)]
    texts += [table("rope", ends=[(x, 9, z), f"b{x}"]) for x in range(5) for z in (-1, 1)]
    sandbox = built(EARTH, *texts)
    swings = abs(play(sandbox, 4.3, lambda _: [one.body.position.x for one in sandbox.actors], 4) - range(5))
    assert swings[40:80].max(0) == pytest.approx([0, 0, 0, 0, swings[0, 0]], abs=0.02)
    assert swings[100:].max(0) == pytest.approx([swings[0, 0], 0, 0, 0, 0], abs=0.03)


@pytest.mark.parametrize(
    ("kind", "masses", "seconds", "most_lost"),
    [
        ("rod", [1, 1], 5, 0.01),
        ("rope", [1, 100], 2, 0.1),
        ("rope", [1] * 9 + [100], 3, 0.1),
        ("rope", [1, 100] * 5, 3, 1),
    ],
)
def test_a_double_pendulum_and_a_chain_with_heavy_beads_gain_no_energy(kind, masses, seconds, most_lost):
    sandbox = built(chain(masses, kind))
    swing = sum(mass * 18 * 0.5 * n for n, mass in enumerate(masses, 1))
    energies, gaps = play(sandbox, seconds, lambda _: (energy(sandbox), widest_gap(sandbox)), 6).T
    shares = (energies - energies[0]) / swing
    assert -most_lost < shares.min() and shares.max() < 0.002 and gaps.max() < 0.03


@pytest.mark.parametrize("kind", ["rope", "rod", "spring", "hinge", "weld"])
def test_a_weight_just_under_its_strength_holds_and_one_just_over_snaps(kind):
    texts = []
    for name, z, mass in (("under", -2, 9.9), ("over", 2, 10.1)):
        spring = {"stiffness": 180, "length": 4 - mass / 10} if kind == "spring" else {}
        texts.append(table("cube", name=name, position=(0, 8, z), mass=mass))
        texts.append(table(kind, ends=[(0, 12, z), name], strength=180, **spring))
    sandbox = built(*texts)
    play(sandbox, 0.5)
    (event,), (link,) = sandbox.take_events(), sandbox.find(kind)
    assert event.name == "snap" and event.place.z == pytest.approx(2) and body(sandbox, "over").position.y < 7
    assert link.tension == pytest.approx(9.9 * 18, rel=0.001) and link.bodies[1].name == "under"


def test_a_thread_snaps_without_stopping_a_heavy_ball_and_a_rod_can_push():
    sandbox = built(
        table("ball", name="heavy", position=(0, 12, 0), mass=100, velocity=(0, -10, 0)),
        table("rope", ends=[(0, 13, 0), "heavy"], length=2, strength=50),
        table("ball", name="top", position=(5, 4, 0), mass=2),
        table("rod", ends=[(5, 0, 0), "top"]),
    )
    play(sandbox, 0.25)
    assert not sandbox.find("rope") and body(sandbox, "heavy").velocity.y < -14.3
    assert sandbox.find("rod")[0].tension == pytest.approx(-36, rel=0.001)


def test_a_motor_keeps_its_speed_stalls_at_its_torque_and_stops_at_a_limit():
    """Each arm's weight has a torque of 10 kg × 18 × 2.5 m = 450 N·m."""
    keys = [{"torque": 5000}, {"torque": 460}, {"torque": 440}, {"torque": 5000, "limits": (-10, 20)}]
    texts = [table("plank", name=f"arm {n}", position=(2.5, 9, 2 * n)) for n in range(4)]
    texts += [table("hinge", ends=[(0, 9, 2 * n), f"arm {n}"], motor=0.25, **keys[n]) for n in range(4)]
    sandbox = built(*texts)
    play(sandbox, 0.5)
    free, strong, weak, limited = (hinge.angle for hinge in sandbox.find("hinge"))
    assert free == pytest.approx(45, abs=1.5) and limited == pytest.approx(20, abs=0.1)
    assert strong > 0.5 and weak < -0.5 and body(sandbox, "arm 0").spin.z == pytest.approx(0.25, rel=0.005)


@pytest.mark.parametrize("kind", ["hinge", "rope"])
def test_a_bridge_of_twenty_planks_carries_ten_ragdolls(kind):
    dolls = [(1.2 * n - 5.4, 6 + n % 2 * 0.8, 0) for n in range(10)]
    sandbox = built(bridge(kind), *(table("ragdoll", position=at, rotation=(90, 0, 0)) for at in dolls))
    assert play(sandbox, 5, widest_gap, 12).max() < 0.04
    assert min(actor.body.position.y for actor in sandbox.actors) > 3.5


def test_a_car_with_a_dummy_survives_a_wall_at_top_speed():
    sandbox = built("arena = 60", car(x=-26, motor=-20, torque=400))
    film = play(sandbox, 4.5, lambda _: (body(sandbox, "car").velocity.x, widest_gap(sandbox)))
    assert film[:, 0].max() > 30 and film[-60:, 0].max() < 12
    assert film[:, 1].max() < 0.15 and film[-1, 1] < 0.02 and len(sandbox.links) == 5
    least, most = sandbox.arena.corners()
    assert all(((least < one.body.position) & (one.body.position < most)).all() for one in sandbox.actors)


def test_links_that_ask_for_the_impossible_stay_calm():
    sandbox = built(
        table("ball", name="b", position=(0, 5, 0), mass=0.01),
        table("rod", ends=[(-5, 5, 0), "b"], length=1),
        table("rod", ends=[(5, 5, 0), "b"], length=1),
        table("cube", name="c", position=(0, 0.6, 4)),
        table("rope", ends=[(0, -2, 4), "c"], length=0.5),
        table("ball", name="d", position=(0, 9, -4), mass=0.01),
        table("spring", ends=[(0, 12, -4), "d"], stiffness=1e6),
    )
    assert play(sandbox, 1.5, lambda _: max(actor.rig.speed for actor in sandbox.actors), 4).max() < 5
    assert_sound(sandbox)


@pytest.mark.parametrize(("size", "band"), [(1, 1), (31, 3), (200, 7), (150, 45), (70, 70)])
def test_the_banded_solver_agrees_with_numpy_s(size, band):
    chance, matrix = random.Random(size), np.zeros((size, size))
    for row in range(size):
        near = slice(row, min(size, row + chance.randint(1, band)))
        vector = np.array([chance.uniform(-1, 1) for _ in range(size)])[near]
        matrix[near, near] += np.outer(vector, vector)
    (rows, columns), right_side = matrix.nonzero(), np.arange(2.0 * size).reshape(size, 2)
    found = BandedSystem(size, rows, columns).solve(matrix[rows, columns], np.ones(size), right_side)
    assert found == pytest.approx(np.linalg.solve(matrix + np.eye(size), right_side))


def test_a_hub_is_solved_just_as_any_other_body_is(monkeypatch):
    """Two hubs are hinged together, and each has pairs of balls welded on."""
    texts = [table("cube", name=f"hub {z}", position=(0, 9, z), spin=(0, 0, z / 9)) for z in (-3, 3)]
    texts += [table("hinge", ends=["hub -3", "hub 3"]), table("rope", ends=[(1, 12, 0), "hub 3"])]
    for z, n in itertools.product((-3, 3), range(9)):
        for name, y in (("inner", 7), ("outer", 6)):
            texts.append(table("ball", name=f"{name} {z} {n}", position=(n - 4, y, z), radius=0.2))
        texts.append(table("weld", ends=[f"hub {z}", f"inner {z} {n}"]))
        texts.append(table("rod", ends=[f"inner {z} {n}", f"outer {z} {n}"]))

    def after_a_swing(hubs):
        sandbox = built(*texts)
        play(sandbox, 0.2)
        assert len(sandbox.world.links.network.equations.hubs) == hubs
        return np.array([actor.body.position for actor in sandbox.actors])

    with_hubs = after_a_swing(hubs=2)
    monkeypatch.setattr(equations, "HUB_ROWS", 1000)
    assert with_hubs == pytest.approx(after_a_swing(hubs=0), abs=1e-6)


def test_a_jerk_in_mid_air_is_silent_but_a_linked_body_that_lands_is_heard():
    def sounds(length):
        cube = table("cube", name="c", position=(0, 5, 0))
        sandbox = built(cube, table("rope", ends=[(0, 6, 0), "c"], length=length))
        play(sandbox, 0.9)
        return {event.name for event in sandbox.take_events()}

    assert (sounds(3), sounds(9)) == (set(), {"thud"})
