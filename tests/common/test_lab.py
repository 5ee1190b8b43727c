"""The timeline, the logbook and --csv, on all three games and without a window."""

import csv
import pkgutil
import random

import numpy as np
import pytest

from common.kinematics import Vec
from common.lab.data import COLUMNS, DataFile
from common.lab.lab import Lab
from common.lab.lessons import paragraphs
from common.simulation import STEP
from tests.helpers import GAMES, command

SET_GOING = {
    "ramp_rally": lambda rules: (rules.tee_off(), rules.shoot(20, 0.9)),
    "ragdoll_maze": lambda rules: rules.tilt(Vec(1, -0.3)),
    "drop_dummy": lambda rules: None,
}


def lab_for(game, level=None, going=True):
    info = pkgutil.resolve_name(f"{game}.__main__:INFO")
    lab = Lab()
    lab.begin(info.load(info.find_level(level), 1))
    if going:
        SET_GOING[game](lab.rules)
    return lab


def play(lab, seconds):
    for _ in range(round(seconds * 60)):
        lab.step()
        lab.step()
        lab.end_frame()


def places(lab):
    return np.array([reading.position for reading in lab.rules.readings()])


@pytest.mark.parametrize("game", GAMES)
def test_the_timeline_goes_back_and_forward_and_plays_through_the_recording(game):
    lab, seen = lab_for(game), {}
    for tenth in range(1, 11):
        play(lab, 0.1)
        seen[tenth] = places(lab)
    assert not np.allclose(seen[2], seen[5]) and not lab.rules.assisted
    for tenth in (3, 9, 1, 10, 2):
        lab.go_to(tenth / 10)
        assert lab.rules.time == pytest.approx(tenth / 10)
        assert places(lab) == pytest.approx(seen[tenth], abs=1e-4)
        assert lab.span == pytest.approx((0, 1))
    assert lab.rules.assisted
    play(lab, 0.2)
    assert lab.span == pytest.approx((0, 1))
    assert places(lab) == pytest.approx(seen[4], abs=1e-4)
    play(lab, 0.8)
    assert lab.span == pytest.approx((0, 1.2)) and not lab.in_past


@pytest.mark.parametrize("game", GAMES)
def test_steps_back_and_forward_show_the_very_figures_and_sounds_of_the_recording(game, tmp_path):
    lab, seen, heard = lab_for(game), {}, {}
    lab.open, lab.data = True, DataFile((tmp_path / "a.csv").open("w"))

    def look():
        events = [event.name for event in lab.rules.take_events()]
        lab.end_frame(paused=True)
        return lab.reading(paused=True).rows.tolist(), events

    if game == "ramp_rally":
        lab.rules.hole.ball.velocity = Vec(-15, 3)  # into a rail
    seen[0], _ = look()
    for step in range(1, 182):
        lab.step()
        seen[step], heard[step] = look()
    assert any(heard.values())
    if game == "ragdoll_maze":
        lab.rules.tilt(Vec(0, 0))  # the key has been let go
    for step in range(180, 168, -1):
        lab.go_to(lab.rules.time - STEP, exactly=True)
        assert (lab.now, *look()) == (step, seen[step], [])
    lab.go_to(0)
    for step in range(1, 182):
        lab.step()
        assert (lab.now, *look()) == (step, seen[step], heard[step])
    with lab.data.file:
        assert lab.data.steps == 181 and not lab.rules.on_record  # --csv has each moment once


@pytest.mark.parametrize(
    ("game", "act"),
    [
        ("drop_dummy", lambda rules: (rules.remember(), rules.drop("b", (5, 0, 5)))),
        ("drop_dummy", lambda rules: rules.tune(rules.usual._replace(gravity=1.62))),
        ("ramp_rally", lambda rules: (rules.tee_off(), rules.shoot(0, 0.5))),
        ("ragdoll_maze", lambda rules: rules.tune(rules.usual._replace(friction=0))),
    ],
)
def test_an_action_or_a_slider_in_the_past_replaces_the_future(game, act):
    lab = lab_for(game, going=False)
    lab.open = True
    play(lab, 1)
    lab.go_to(61 * STEP, exactly=True)
    act(lab.rules)
    assert lab.span == pytest.approx((0, 61 * STEP)) and lab.logbook.last == 60
    play(lab, 0.2)
    after = places(lab)
    lab.go_to(0)
    play(lab, 42 / 60)
    lab.step()
    assert places(lab) == pytest.approx(after, abs=1e-4) and not lab.in_past


def test_golfs_undo_replaces_the_future_and_slow_motion_does_not():
    golf, arena = lab_for("ramp_rally", going=False), lab_for("drop_dummy")
    golf.rules.practise(1)
    golf.rules.shoot(0, 0.5)
    for lab, act, end in ((golf, golf.rules.undo, 0.6), (arena, arena.rules.toggle_slow_motion, 1)):
        play(lab, 1)
        lab.go_to(0.5)
        act()
        play(lab, 0.1)
        assert lab.span == pytest.approx((0, end))
    assert golf.rules.total_strokes == 0 and arena.rules.slow


def test_a_lab_that_is_opened_afterwards_measures_the_replay():
    lab = lab_for("drop_dummy", "free-fall")
    play(lab, 1)
    lab.open = True
    lab.go_to(0.5)
    play(lab, 0.2)
    name = lab.rules.readings()[0].name
    assert lab.logbook.acceleration(name, lab.now) == pytest.approx([0, -9.81, 0], abs=0.001)


def test_it_keeps_thirty_seconds_and_a_restart_clears_it():
    lab = lab_for("ramp_rally")
    lab.open = True
    play(lab, 40)
    assert lab.span == pytest.approx((10, 40), abs=0.04)
    assert (len(lab.snapshots.kept), len(lab.logbook.kept)) == (901, 1801)
    lab.go_to(-5)
    assert lab.rules.time == pytest.approx(10, abs=0.04)
    lab.rules.restart()
    assert lab.span == (0, 0) and lab.logbook.steps == [0] and not lab.rules.assisted


@pytest.mark.parametrize("game", GAMES)
def test_any_order_of_time_controls_keeps_the_logbook_true(game):
    lab, chance, truth = lab_for(game), random.Random(game), {}
    name = lab.rules.readings()[0].name
    for _ in range(150):
        choice = chance.random()
        if choice < 0.1:
            lab.open = not lab.open
        elif choice < 0.3:
            lab.go_to(lab.rules.time + chance.uniform(-0.3, 0.2))
        elif choice < 0.33:
            lab.rules.restart()
            SET_GOING[game](lab.rules)
        for _ in range(chance.randrange(6)):
            if lab.live:
                truth[lab.now] = places(lab)[0]
            lab.step()
            if lab.live:
                truth[lab.now] = places(lab)[0]
        lab.end_frame()
        if not lab.in_past:
            truth[lab.now] = places(lab)[0]
        steps, rows = lab.logbook.track(name, 0, lab.now)
        assert steps.tolist() == [step for step in lab.logbook.steps if step <= lab.now]
        assert np.allclose(rows[:, :3], np.reshape([truth[step] for step in steps], (-1, 3)), atol=1e-4)
        assert lab.span[0] <= lab.now * STEP <= lab.span[1]


@pytest.mark.parametrize("game", ["ramp_rally", "ragdoll_maze"])
def test_speed_and_sliders_void_a_record_even_after_a_restart_but_watching_does_not(game):
    lab = lab_for(game)
    lab.open = True
    play(lab, 0.1)
    assert lab.rules.on_record
    rules = lab.rules
    for change, undo in [
        (lambda: lab.change_speed(-1), lambda: lab.change_speed(1)),
        (lambda: rules.tune(rules.usual._replace(friction=0.5)), lambda: rules.tune(rules.usual)),
    ]:
        change()
        for assisted in (True, False):
            rules.restart()
            SET_GOING[game](rules)
            play(lab, 0.1)
            assert rules.assisted == assisted
            if assisted:
                undo()


@pytest.mark.parametrize(
    ("game", "dial"), [("ramp_rally", "drag"), ("ramp_rally", "friction"), ("ragdoll_maze", "friction")]
)
def test_more_resistance_stops_a_body_sooner(game, dial):
    def roll(value):
        lab = lab_for(game, "friction" if game == "ramp_rally" else None, going=False)
        rules, start = lab.rules, places(lab)
        rules.tune(rules.usual._replace(**{dial: value}))
        if game == "ramp_rally":
            rules.tee_off()
            rules.shoot(90, 0.3)
        else:
            rules.doll.velocity = Vec(3, 0)
        play(lab, 2)
        return np.linalg.norm(places(lab) - start)

    assert roll(0.5) > roll(1) > roll(2) > 0


@pytest.mark.parametrize("bounce", [0, 0.5, 2])
def test_the_bounce_slider_scales_a_rail_but_never_adds_energy(bounce):
    lab = lab_for("ramp_rally", "friction", going=False)
    rules = lab.rules
    rules.tune(rules.usual._replace(drag=0, friction=0, bounce=bounce))
    rules.tee_off()
    rules.shoot(0, 1)
    play(lab, 0.5)
    assert rules.readings()[0].velocity[2] == pytest.approx(-22 * min(1, 0.78 * bounce), abs=1e-6)


def test_a_golf_ball_in_the_air_falls_at_the_gravity_that_is_set():
    lab = lab_for("ramp_rally", going=False)
    lab.open = True
    lab.rules.tune(lab.rules.usual._replace(gravity=3.71))
    lab.rules.hole.ball.height = 5
    play(lab, 1)
    reading = lab.rules.readings()[0]
    assert lab.logbook.acceleration("ball", lab.now) == pytest.approx([0, -3.71, 0])
    assert reading.kinetic + reading.potential == pytest.approx(0.046 * 3.71 * 5, rel=1e-3)


def test_what_is_set_up_in_a_pause_is_what_the_graphs_and_the_timeline_begin_with():
    lab = lab_for("drop_dummy", "free-fall")
    lab.open = True
    lab.end_frame(paused=True)
    lab.rules.tune(lab.rules.usual._replace(gravity=1.62))
    lab.rules.drop("b", (5, 0, 5))
    play(lab, 0.2)
    _, rows = lab.logbook.track(lab.rules.readings()[0].name, 0, lab.now)
    assert np.ptp(rows[:, 6] + rows[:, 7]) < 0.001
    lab.go_to(0)
    assert len(lab.rules.readings()) == 3


def test_a_reload_keeps_the_sliders_and_another_level_does_not():
    lab = lab_for("ramp_rally")
    moon = lab.rules.usual._replace(gravity=1.62)
    lab.rules.tune(moon)
    lab.change_speed(1)
    play(lab, 0.1)
    lab.begin(lab_for("ramp_rally").rules, reloaded=True)
    assert (lab.rules.physics, lab.speed, lab.span) == (moon, 1.5, (0, 0))
    lab.begin(lab_for("ramp_rally").rules)
    assert not lab.altered


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("game", GAMES)
def test_the_lab_saves_the_same_rows_as_the_command_line(game, tmp_path):
    assert (
        command(game, "--headless", "--seconds", 0.5, "--seed", 1, "--csv", tmp_path / "a.csv").returncode
        == 0
    )
    lab = lab_for(game, going=False)
    lab.open = True
    play(lab, 0.5)
    rows, bodies = read(tmp_path / "a.csv"), len(lab.rules.readings())
    assert (
        rows[0] == list(COLUMNS) == ["time", "name", "x", "y", "z", "vx", "vy", "vz", "kinetic", "potential"]
    )
    assert [row[0] for row in rows[1::bodies]] == [f"{n / 60:.6f}" for n in range(30)]
    assert read(lab.save(tmp_path, "a"))[:-bodies] == rows == read(tmp_path / "a.csv")


def test_names_stay_text_and_a_level_is_never_written_over(tmp_path):
    names = ["=SUM(A1)", 'Zoë, "the" ball', "-1", "two\\nlines"]
    scene = tmp_path / "names.toml"
    text = "".join(f"[[ball]]\nposition = [{2 * n}, 3, 0]\nname = '{name}'\n" for n, name in enumerate(names))
    scene.write_text(text.replace("'two\\nlines'", '"two\\nlines"'), "utf-8")
    options = (scene, "--headless", "--seconds", 0.01, "--csv")
    assert command("drop_dummy", *options, tmp_path / "a.csv").returncode == 0
    assert [row[1] for row in read(tmp_path / "a.csv")[1:]] == ["'=SUM(A1)", names[1], "'-1", "two\nlines"]
    assert "would write over" in command("drop_dummy", *options, scene).stderr and scene.stat().st_size > 100
    result = command("drop_dummy", *options, tmp_path / "no" / "a.csv")
    assert result.returncode == 1 and "a.csv: cannot write the data there" in result.stderr


def test_a_lesson_is_shown_without_its_markup():
    text = "Press **P**, as\nin [the lab](lab.md).\n\n1. One `x`\n   more\n2. Two\n\n```python\ndef a():\n    pass\n```\n"
    assert paragraphs(text) == [
        ("", "Press P, as in the lab."),
        ("1.", "One x more"),
        ("2.", "Two"),
        ("```", "def a():\n    pass"),
    ]
