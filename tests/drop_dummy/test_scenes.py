"""Each scene does what it was made for, and stands up to anything that a player does."""

import random

import numpy as np
import pytest
from pytest import approx

from common.kinematics import Vec
from common.levels.errors import LevelError
from common.rotations import rotate, unit
from drop_dummy.__main__ import INFO
from drop_dummy.levels import saving
from drop_dummy.physics.world import Hit
from drop_dummy.rules import population, scene, tools
from drop_dummy.rules.links.carrying import carry
from tests.drop_dummy.measure import assert_sound, opened, record
from tests.helpers import advance

SCENES = [path.stem for path in INFO.built_in_levels()]


def places(sandbox, kind):
    return np.array([actor.rig.poses()[0] for actor in sandbox.actors if type(actor.body).__name__ == kind])


def test_ragdolls_tumble_all_the_way_down_the_staircase_and_into_the_wall():
    sandbox = opened("staircase")
    assert places(sandbox, "Ragdoll")[:, 1].min() > 10
    advance(sandbox, 7)
    assert places(sandbox, "Ragdoll")[:, 1].max() < 3 and places(sandbox, "Brick")[:, 1].max() < 2.5


def test_the_peg_board_scatters_its_balls():
    sandbox = opened("peg-board")
    advance(sandbox, 10)
    balls = places(sandbox, "Ball")
    assert np.ptp(balls[:, 0]) > 6 and np.median(balls[:, 1]) < 1
    assert np.median(balls[:, 2]) < 0  # in front of the board


def test_the_tower_stands_until_the_wrecking_ball_comes():
    sandbox = opened("wrecking-ball")
    advance(sandbox, 6)
    assert places(sandbox, "Brick")[:, 1].max() < 6
    ball = next(actor for actor in sandbox.actors if actor.fitted)
    assert np.linalg.norm(ball.rig.poses()[-1, :3] - ball.body.position) < 8.2  # its chain holds
    sandbox.restart()
    sandbox.remove(next(actor for actor in sandbox.actors if actor.fitted).body)
    advance(sandbox, 6)
    assert places(sandbox, "Ragdoll")[0, 1] > 8


def test_the_heavier_weight_throws_its_ragdoll_higher():
    sandbox = opened("seesaw")
    hinges = places(sandbox, "Seesaw")[:, :3]
    light, middling, heavy = record(sandbox, 4)[:, :, 0, 1].max(0)
    assert 3 < light < middling - 1 < heavy - 2
    assert places(sandbox, "Seesaw")[:, :3] == approx(hinges, abs=0.03)


def test_every_domino_falls_in_its_turn():
    sandbox = opened("dominoes")
    standing = []
    for seconds in (2, 12):
        advance(sandbox, seconds)
        standing.append((rotate(places(sandbox, "Domino")[:, 3:], (0, 1, 0))[:, 1] > 0.9).tolist())
    assert not standing[0][0] and all(standing[0][-25:]) and not any(standing[1])


def test_nobody_stops_bouncing_in_the_trampoline_park():
    sandbox = opened("trampoline-park")
    advance(sandbox, 12)
    heights = record(sandbox, 4)[:, :, 0, 1].max(0)
    assert heights.min() > 4 and heights.max() < 16


@pytest.mark.parametrize("name", SCENES)
def test_a_monkey_cannot_break_it(name, tmp_path, monkeypatch, seed=1, commands=220):
    chance, sandbox = random.Random(f"{name} {seed}"), opened(name)
    commands //= (
        10 if name in INFO.order else 1
    )  # their steps cost more, and test_links.py meddles with links
    monkeypatch.setattr(
        "drop_dummy.rules.sandbox.limit_for", lambda body: 4 if body.group == "Ragdolls" else 12
    )
    monkeypatch.setattr(population, "MOST_FITTINGS", 8)
    for _ in range(commands):
        actor = chance.choice(sandbox.actors)
        part = chance.randrange(len(actor.rig.ids))
        at = tuple(actor.rig.poses()[part, :3].tolist())
        eye, spot = (9, 25, -20), (chance.uniform(-12, 12), 0, chance.uniform(-12, 12))
        hit = sandbox.world.ray(eye, unit(np.subtract(at, eye))) or Hit(actor.rig.ids[part], at)
        command = chance.choice(
            ["drop", "grab", "move", "fix", "fix", "blast", "delete", "undo"] * 5
            + ["reset", "reload", "save"]
        )
        if command == "undo":
            sandbox.undo()
        else:
            sandbox.remember()
        match command:
            case "drop":
                sandbox.drop(chance.choice(["click", "b", "c"]), spot)
            case "grab" | "move":
                if command == "grab":
                    sandbox.grab(hit)
                sandbox.move_hand(Vec(spot[0], spot[2]))
                sandbox.lift(chance.uniform(-9, 9))
                if chance.random() < 0.5:
                    carry(sandbox)
            case "fix":
                tools.fix_on(sandbox, chance.choice(list(sandbox.fitting_kinds.values())), hit)
            case "blast":
                tools.set_off_blast(sandbox, hit.point)
            case "delete" if len(sandbox.actors) > 1:
                tools.delete(sandbox, tools.Target(actor, chance.choice([None, *actor.fitted])))
            case "reset":
                sandbox.restart()
            case "reload":
                old, sandbox = sandbox, opened(name)
                sandbox.resume_after_reload(old, level_changed=False)
                del old
            case "save":
                sandbox = opened(saving.SceneCopy(sandbox, scene.Camera(), paused=False).save(tmp_path, name))
        advance(sandbox, chance.choice([0, 0, 0.01, 0.05, 0.3]))
        assert_sound(sandbox)


CUBE = "[[cube]]\nposition = [0, 3, 0]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[balloon]]", "a balloon goes after the thing that it is on, as in [[cube.balloon]]"),
        (
            CUBE * 2 + "[[cube.balloon]]\ncolour = 1",
            'cube 2, balloon 1: unknown key "colour" (did you mean "color"?)',
        ),
        (CUBE + "[[cube.baloon]]", 'cube 1: unknown key "baloon" (did you mean "balloon"?)'),
        (CUBE + "[[cube.pin]]\npart = 2", "cube 1: its pin is on part 2, but its last part is 1"),
        (CUBE + "[[cube.pin]]\nat = [0, 9, 0]", "cube 1: its pin is not on it"),
        (
            CUBE + "[[cube.pin]]\n" * 60 + CUBE + "[[cube.pin]]\n" * 60,
            "there are more things fixed to others",
        ),
        ("[[ramp]]\nposition = [0, 0, 0]\n[[ramp.pin]]", "ramp 1: it never moves, so it cannot have a pin"),
        (
            "[[ragdoll]]\nposition = [0, 3, 0]\npose = [[0, 0, 0, 0, 0, 0]]",
            'ragdoll 1: "pose" should have 10 rows',
        ),
        (CUBE + "pose = [[50, 0, 0, 0, 0, 0]]", "cube 1: it is outside the arena"),
        ("[[wrecking_ball]]\nposition = [0, 2, 0]", "wrecking_ball 1: it is outside the arena"),
        ("[camera]\npitch = 90", 'camera: "pitch" should be less than or equal to 85'),
        ("[[stairs]]\nposition = [0, 0, 0]\nsteps = 60\n" * 40, "the scenery has more parts than the limit"),
    ],
    ids=lambda value: value[-24:],
)
def test_faults_name_the_file_and_the_place(text, message, tmp_path):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(LevelError) as error:
        opened(tmp_path / "bad.toml")
    assert str(error.value).startswith(f"bad.toml: {message}")
