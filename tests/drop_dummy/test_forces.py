"""The lab's forces, angles and energies in Drop Dummy, against the textbook."""

import math

import numpy as np
import pytest
from pytest import approx

from common.kinematics import Vec
from common.lab.rows import HEAT, SYSTEM
from common.simulation import FORCES
from drop_dummy.rules import tools
from tests.drop_dummy.machines import built, car, pendulum, table
from tests.drop_dummy.measure import grab, opened
from tests.labs import Experiment

G = 9.81
EARTH, SPACE = f"gravity = {G}\ndrag = 0\n", "gravity = 0\ndrag = 0\n"
SIN, COS = 0.5, math.sqrt(3) / 2  # of the slope's 30°


def ball(name, position, mass=1, **keys):
    return table("ball", name=name, position=position, mass=mass, **{"radius": 0.5} | keys)


def block(name, position, mass=2, **keys):
    return table("brick", name=name, position=position, size=(1, 0.5, 1), mass=mass, **keys)


def slope(friction):
    ramp = table("platform", position=(0, 4, 0), size=(12, 1, 3), rotation=(0, 0, 30))
    place = (0.75 * SIN - 3 * COS, 4 + 0.75 * COS + 3 * SIN, 0)
    return ramp + block("block", place, friction=friction, rotation=(0, 0, 30))


def forces(lab, name):
    """The size of each force that is not nearly 0."""
    return {kind: size for kind in FORCES if not (size := lab.now(kind, name)) < 0.01}


def unclipped_heat(lab):
    return lab.lab.logbook.track(SYSTEM, 0, lab.lab.now)[1][:, HEAT]


def test_a_stack_at_rest_has_only_weight_and_contact_even_asleep():
    lab = Experiment(built(EARTH, block("low", (0, 0.25, 0)), block("high", (0, 0.75, 0), 3)))
    assert lab.now("weight_y", "low") == approx(-2 * G) and np.isnan(lab.now("contact", "low"))
    for seconds in (0.2, 2):
        lab.play(seconds)
        for name, mass in (("low", 2), ("high", 3), (SYSTEM, 5)):
            assert forces(lab, name) == approx({"weight": mass * G, "contact": mass * G}, rel=0.001)
    assert lab.rules.world.activity.all_asleep


@pytest.mark.parametrize(("friction", "seconds"), [(0, 0.5), (0.2, 0.5), (0.8, 2)])
def test_a_block_on_a_slope(friction, seconds):
    lab, weight = Experiment(built(EARTH, slope(friction)), seconds), 2 * G
    grip = weight * min(friction * COS, SIN)
    wanted = {"weight": weight, "contact": weight * COS} | ({"friction": grip} if friction else {})
    assert forces(lab, "block") == approx(wanted, rel=0.005)
    assert lab.now("friction_x friction_y", "block") == approx([-grip * COS, grip * SIN], abs=0.02)
    assert lab.now("force", "block") == approx(weight * SIN - grip, abs=0.02)
    assert lab.now("heat") == approx(grip * np.ptp(lab.curve("x", "block", 0)) / COS, abs=0.02)
    assert lab.now("angle", "block") == approx(-30 if friction < 0.5 else 0, abs=0.1)


def test_a_pendulum_s_tension_and_angle():
    lab = Experiment(built(EARTH, pendulum("bob", "rope", 2, 40)), 1.6)
    angles, times = lab.curve("angle", "bob", 0), lab.curve("time", "bob", 0)
    assert (angles[0], angles.min()) == approx((40, -40), abs=0.1)
    between = np.radians(np.interp(times[2:] - 1 / 120, times, angles))  # a force is a mean over 1/60 s
    wanted = G * (3 * np.cos(between) - 2 * math.cos(math.radians(40)))
    assert lab.curve("tension", "bob")[1:] == approx(wanted, rel=0.01)
    assert set(forces(lab, "bob")) == {"weight", "tension"} and abs(unclipped_heat(lab)).max() < 0.005


def test_a_spring_follows_hooke_s_law_and_a_damper_makes_heat():
    def hang(damping, seconds):
        spring = table("spring", ends=[(0, 10, 0), "bob"], stiffness=20, damping=damping)
        return Experiment(built(EARTH, ball("bob", (0, 8, 0)), spring), seconds)

    lab = hang(0, 1.5)
    stretch = 8 - lab.curve("height", "bob", 0)
    assert lab.curve("spring_y", "bob") == approx(20 * (stretch[1:] + stretch[:-1]) / 2, abs=0.1)
    assert lab.curve("elastic", start=0) == approx(10 * stretch**2, abs=1e-4)
    assert abs(unclipped_heat(lab)).max() < 0.005 and lab.now("work") == 0
    assert hang(9, 2).now("spring_y elastic heat") == approx([G, G**2 / 40, G**2 / 40], rel=0.005)


def test_drag_equals_weight_at_terminal_velocity_and_the_usual_drag_is_measured_too():
    lab = Experiment(built(f"gravity = {G}\nair = 1.2\n", ball("ball", (0, 25, 0), 0.1)), 1.5)
    assert forces(lab, "ball") == approx({"weight": 0.1 * G, "drag": 0.1 * G}, rel=0.001)
    assert lab.now("drag", "ball") == approx(0.6 * 0.47 * math.pi / 4 * lab.now("speed") ** 2, rel=0.005)
    assert np.diff(lab.curve("heat"))[-1] * 60 == approx(0.1 * G * lab.now("speed"), rel=0.005)
    lab = Experiment(built("gravity = 0\n", ball("ball", (0, 5, 0), 2, velocity=(3, 0, 0), drag=0.5)), 0.5)
    assert forces(lab, "ball") == approx({"drag": 2 * lab.now("speed") * math.log(2)}, rel=0.01)


def test_a_lever_s_pivot_carries_it_all_and_its_angle_is_its_tilt():
    def lever(mass):
        loads = block("left", (-2, 2.45, 0), 4), block("right", (4, 2.45, 0), mass)
        return Experiment(built(EARTH, table("seesaw", name="lever", position=(0, 2, 0)), *loads), 1)

    lab = lever(2)
    assert lab.now("weight_y contact_y pivot_y", "lever") == approx([-20 * G, -6 * G, 26 * G], rel=0.001)
    assert lab.now("angle", "lever") == approx(0, abs=0.02)
    lab = lever(3)
    assert math.sin(math.radians(lab.now("angle", "lever"))) == approx(
        (lab.now("height", "right") - lab.now("height", "left")) / 6, rel=0.01
    )
    assert lab.now("angle", "lever") < -3


def test_a_towed_block_and_a_pair_that_pull_each_other():
    pair = block("front", (0, 0.25, 0), 3, friction=0.2), block("back", (-3, 0.25, 0), 1, friction=0.2)
    lab = Experiment(built(EARTH, *pair, table("rope", ends=["front", "back"])))
    front = lab.rules.movers()[0].rig
    lab.rules.step_things = lambda: front.push(0, (20, 0, 0), front.poses()[0, :3].tolist())
    lab.play(1)
    assert lab.now("ax") == approx(20 / 4 - 0.2 * G, rel=0.005)
    assert lab.now("tension_x friction_x", "back") == approx([5, -0.2 * G], rel=0.01)
    assert lab.now("push_x tension_x friction_x", "front") == approx([20, -5, -0.6 * G], rel=0.01)
    way = lab.now("x", "front")
    assert lab.now("tension work heat") == approx([0, 20 * way, 0.8 * G * way], rel=0.01, abs=0.02)


@pytest.mark.parametrize("bounce", [1, 0.5, 0])
def test_a_collision_in_space_keeps_momentum_and_the_total(bounce):
    balls = ball("light", (-2, 5, 0), velocity=(2, 0, 0), bounce=bounce), ball("heavy", (0, 5, 0), 3)
    lab = Experiment(built(SPACE, *balls), 1)
    assert lab.now("vx", "light") == approx(0.5 - 1.5 * bounce, abs=0.002)  # a rebound reads −1 m/s
    assert lab.curve("px") == approx(2) and lab.curve("total") == approx(2) and lab.now("work") == 0
    assert lab.now("heat") == approx(1.5 * (1 - bounce**2), abs=0.002)
    assert lab.curve("contact_x", "heavy").sum() / 60 == approx(lab.now("px", "heavy"))
    assert lab.curve("force") == approx(0, abs=1e-6)


def test_what_the_player_puts_in_or_takes_out_is_not_heat():
    lab = Experiment(built(EARTH, block("block", (0, 0.25, 0), friction=0.5)), 0.2)
    rules = lab.rules
    grab(rules, rules.movers()[0])
    rules.lift(3)
    lab.play(1)
    assert forces(lab, "block") == approx({"weight": 2 * G, "push": 2 * G}, rel=0.01)
    assert lab.now("heat work") == approx([0, 6 * G], abs=0.05)
    rules.move_hand(Vec(3, 0))
    lab.play(0.8)
    rules.let_go()
    lab.play(1.5)
    assert lab.now("heat work") == approx([6 * G, 6 * G], rel=0.02)
    for act in (
        lambda: tools.set_off_blast(rules, (2, 0, 0)),
        lambda: rules.tune(rules.physics._replace(gravity=20)),
        lambda: rules.drop("b", (-6, 5, -6)),
        lambda: rules.remove(rules.movers()[0].body),
    ):
        lab.history.step()
        before = lab.now("work")
        act()
        lab.history.step()
        lab.play(1 / 30)
        assert abs(lab.now("work") - before) > 10 and lab.now("heat") == approx(6 * G, rel=0.03)
    assert np.ptp(lab.curve("total") - lab.curve("work")) < 0.1


def test_a_motor_a_winch_a_belt_and_a_trampoline_put_energy_in():
    wheel = table("wheel", name="wheel", position=(0, 5, 0))
    motor = table("hinge", ends=[(0, 5, 0), "wheel"], axis=(0, 0, 1), motor=5, torque=2)
    lab = Experiment(built(EARTH, wheel, motor), 1)
    assert lab.now("work") == approx(lab.now("kinetic"), rel=0.02) and lab.now("kinetic") > 0.1

    lab = Experiment(built(EARTH, pendulum("bob", "rope", 5, 0)))
    (rope,), step_things = lab.rules.find(lab.rules.link_kinds["rope"]), lab.rules.step_things
    lab.rules.step_things = lambda: (setattr(rope, "length", rope.length - 1 / 120), step_things())
    lab.play(1)
    assert lab.now("kinetic heat work") == approx([0.5, 0.5, G + 1], abs=0.1)  # the first jerk makes heat

    belt = table("conveyor", position=(0, 0.5, 0), speed=2)
    lab = Experiment(built(EARTH, belt, block("block", (0, 1.1, 0))), 1)
    fall = -2 * G * (lab.now("height") - 1.1)
    assert lab.now("kinetic work heat") == approx([4, 8, 4 + fall], rel=0.03)  # half is lost in slipping

    lab = Experiment(
        built(EARTH, table("trampoline", position=(0, 0.35, 0), kick=10), ball("ball", (0, 2.2, 0))), 1
    )
    assert lab.now("work") - lab.now("heat") == approx(50 - G, rel=0.03) and lab.now("heat") < 1.03 * G


@pytest.mark.parametrize("scene", ["human-cannonball", "fairground"])
def test_measuring_changes_nothing_and_stops_when_the_lab_closes(scene):
    lab, plain = Experiment(opened(scene), 0.5), Experiment(opened(scene))
    plain.lab.measuring = False
    plain.play(0.5)
    assert lab.rules.readings() == plain.rules.readings()
    assert lab.rules.meter and not plain.rules.meter and not plain.rules.world.activity.gauge
    for name in (one.name for one in lab.rules.readings()):
        gains = np.diff(lab.curve("px", name, 0)) * 60
        assert sum(lab.curve(f"{kind}_x", name) for kind in FORCES) == approx(gains, rel=1e-3, abs=0.1)


def test_in_a_crowd_the_chosen_body_s_friction_is_told_from_contact():
    crowd = (block(f"{n}", (n % 7 * 2 - 6, 0.25, 4 + n // 7 * 1.2)) for n in range(28))
    dolls = (table("ragdoll", position=(x, 9, -6)) for x in (-4, 4))
    lab = Experiment(built(EARTH, slope(0.2), *crowd, *dolls), 0.5, chosen="block")
    assert lab.now("contact friction", "block") == approx([2 * G * COS, 0.4 * G * COS], rel=0.02)
    assert forces(lab, "3") == approx({"weight": 2 * G, "contact": 2 * G}, rel=0.01)
    lab.rules.restart()
    lab.history.start_new_future()
    assert list(lab.lab.last_run.kept[-1].names) == ["block"]


def test_a_car_s_energy_comes_from_its_motors():
    lab = Experiment(built("arena = 60\n", car(motor=-2)), 0.5)
    assert lab.now("work") > lab.now("kinetic") > 500 and unclipped_heat(lab).min() >= 0


def test_without_gravity_a_drift_never_sleeps_and_all_stays_finite():
    lab = Experiment(built(EARTH, ball("ball", (0, 0.5, 0)), pendulum("bob", "rope", 2, 40)), 0.3)
    lab.rules.tune(lab.rules.physics._replace(gravity=0))
    lab.rules.kick(lab.rules.movers()[0].body, (0, 0.01, 0))
    speed = lab.now("speed", "bob")
    lab.play(3)
    assert lab.now("vy", "ball") == approx(0.01, rel=0.01)
    assert forces(lab, "bob") == approx({"tension": speed**2 / 2}, rel=0.02)
    assert lab.now("potential heat") == approx([0, 0], abs=0.01)
