"""The logbook's tracks and totals, the last run, light gates, and the forces in golf and the maze."""

import math

import numpy as np
import pytest
from pytest import approx

from common.folders import PACK
from common.kinematics import Vec
from common.lab.gates import Gate, GateTimer
from common.lab.quantities import QUANTITIES
from common.lab.rows import SYSTEM, WIDTH
from common.simulation import FORCES, STEP
from tests.common.test_lab import history_for
from tests.drop_dummy.machines import built, table
from tests.helpers import GAMES
from tests.labs import Experiment


def experiment(game, level=None, seconds=0, going=False):
    return Experiment(history_for(game, level, going).rules, seconds)


def test_lessons_rely_on_these_keys_and_each_takes_one_row_or_many_or_none():
    keys = "x height z speed vx vy vz acceleration ax ay az angle mass momentum px py pz force fx fy fz"
    keys += (
        " kinetic potential elastic heat total work weight contact friction tension spring pivot drag push"
    )
    assert set(keys.split()) <= QUANTITIES.keys()
    assert all(f"`{key}`" in (PACK / "docs/teach/lab-data.md").read_text("utf-8") for key in keys.split())
    for quantity in QUANTITIES.values():
        assert [quantity.of(np.ones((*shape, WIDTH))).shape for shape in ((), (3,), (0,))] == [(), (3,), (0,)]


@pytest.mark.parametrize("game", GAMES)
def test_the_forces_add_up_to_mass_times_acceleration_and_energy_is_accounted_for(game):
    lab = experiment(game, seconds=1.5, going=True)
    for name in (SYSTEM, lab.rules.readings()[0].name):
        for axis in "xyz":
            gains = np.diff(lab.curve(f"v{axis}", name, 0)) * 60 * lab.now("mass", name)
            assert sum(lab.curve(f"{kind}_{axis}", name) for kind in FORCES) == approx(gains, abs=1e-6)
    assert np.ptp(lab.curve("total") - lab.curve("work")) < 1e-6 and lab.now("heat") > 1


@pytest.mark.parametrize("game", GAMES)
def test_a_lab_that_is_opened_afterwards_measures_the_forces_in_the_replay(game):
    live, late = (experiment(game, going=True) for _ in range(2))
    late.lab.measuring = False
    live.play(0.3)
    late.play(0.3)
    late.lab.measuring = True
    late.history.go_to(0)
    late.play(0.3)
    for key in ("acceleration", "drag", "friction", "push"):
        found, wanted = (lab.curve(key, start=0.03, end=0.28) for lab in (late, live))
        assert found == approx(wanted, abs=0.005 * live.now("mass"))


def test_a_golf_ball_is_slowed_by_drag_and_friction_and_all_its_energy_becomes_heat():
    lab = experiment("ramp_rally", "friction", 0.1)
    rules, mass = lab.rules, 0.046
    rules.tee_off()
    rules.shoot(90, 0.3)
    energy = rules.readings()[0].kinetic
    lab.play(0.5)
    wanted = [mass * 0.8 * lab.now("speed"), mass * 0.5, mass * rules.physics.gravity, 0]
    assert lab.now("drag friction contact push") == approx(wanted, rel=0.01)
    lab.play(4)
    assert lab.now("speed heat work") == approx([0, energy, energy])


def test_the_maze_s_ragdoll_is_pushed_against_friction():
    lab = experiment("ragdoll_maze")
    lab.rules.tilt(Vec(0.2, 0))
    lab.play(0.2)
    push, friction = lab.now("push_x friction_x")
    assert push == approx(20 * 27 * 0.2) and -friction == approx(20 * 6 * lab.now("vx"), rel=0.1)
    assert lab.now("weight contact") == approx([0, 0], abs=1e-6) and lab.now("heat") > 0
    lab.lab.measuring = False
    lab.play(0.05)
    assert lab.rules.tally is None


@pytest.mark.parametrize("course", [None, "summit"])
def test_golf_plays_on_without_gravity(course):
    lab = experiment("ramp_rally", course)
    lab.rules.tune(lab.rules.usual._replace(gravity=0))
    lab.rules.tee_off()
    lab.rules.shoot(0, 0.6)
    lab.rules.hole.ball.climb, lab.lab.measuring = 2, False  # as from a ramp
    lab.play(11)
    assert lab.rules.can_shoot and lab.rules.hole.ball.grounded


def test_heat_goes_back_with_the_timeline_and_carries_on_from_there():
    lab = experiment("drop_dummy", "bounces", 2)
    heat, total = lab.curve("heat", start=1.5)[0], lab.now("total")
    assert lab.now("heat") >= heat > 0
    for _ in range(2):  # to the end of the recording, and on from there
        lab.history.go_to(1.5)
        assert lab.now("heat") == heat
        lab.play(1)
    assert lab.now("total") == approx(total)
    lab.history.go_to(1.5)
    lab.rules.remember()
    lab.rules.drop("b", (5, 9, 5))
    lab.play(0.05)
    assert lab.now("heat") == approx(heat, rel=0.01) and lab.now("total") - lab.now("work") == approx(total)


def test_the_last_run_is_kept_through_a_restart_and_a_reload_but_not_for_another_level():
    lab = experiment("ragdoll_maze", seconds=31, going=True)
    first = lab.lab.opening
    assert lab.lab.last_run is None
    for _ in range(2):  # the second restart follows no run
        lab.rules.restart()
        lab.history.start_new_future()
        assert lab.lab.last_run is first and lab.now("heat") == 0
    assert first.track("ragdoll", 0, 9999)[0][[0, -1]] * STEP == approx([0, 30])
    lab.play(0.5)
    lab.history.begin(lab.rules, reloaded=True)
    assert lab.lab.last_run.last == 60
    lab.history.begin(lab.rules)
    assert lab.lab.last_run is None


def test_light_gates_time_a_fall_and_a_bounce_between_readings():
    balls = [table("ball", name=f"{x}", position=(x, 10.5, 0), radius=0.5, bounce=1) for x in (0, 3)]
    lab = Experiment(built("gravity = 9.81\ndrag = 0\n", *balls))
    timers = [GateTimer(Gate((-1, y, 0), (1, y, 0))) for y in (10.49, 5)]
    for frame in range(130):
        lab.play(1 / 60)
        if frame == 62:  # the bodies change just as it passes
            lab.rules.drop("b", (7, 0, 7))
        found = [timer.passings(lab.lab.logbook) for timer in timers]
    (early,), (down, up) = found
    assert early.time == approx(math.sqrt(0.02 / 9.81), abs=1e-5)
    assert (down.name, down.time, down.speed) == (
        "0",
        approx(math.sqrt(11 / 9.81)),
        approx(math.sqrt(11 * 9.81)),
    )
    assert up.way == -down.way and up.velocity[1] == approx(down.speed, rel=0.005)
    assert GateTimer(timers[1].gate).passings(lab.lab.logbook) == [down, up]
    lab.history.go_to(1.5)
    lab.rules.remember()
    lab.rules.movers()[0].body.position = (0, 9, 0)  # a jump across it is no passing
    lab.play(0.1)
    assert timers[1].passings(lab.lab.logbook) == [down]


def test_a_gate_on_the_ground_times_a_golf_ball():
    lab = experiment("ramp_rally", "friction")
    x, _, z = lab.rules.readings()[0].position
    lab.rules.tee_off()
    lab.rules.shoot(90, 0.3)
    lab.play(0.5)
    beside, across = (Gate((x + 2, 0, z + near), (x + 2, 0, z + 2), (0, 1, 0)) for near in (1, -1))
    (passing,) = GateTimer(across).passings(lab.lab.logbook)
    assert passing.speed == approx(np.interp(x + 2, lab.curve("x"), lab.curve("speed")), rel=1e-3)
    assert not GateTimer(beside).passings(lab.lab.logbook)
