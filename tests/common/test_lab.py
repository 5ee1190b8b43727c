"""The timeline, the logbook and --csv, on all three games and without a window."""

import csv
import pkgutil
import random

import numpy as np
import pytest

from common.app.history import History
from common.app.playback import Playback
from common.app.screens import ScreenStack
from common.kinematics import Vec
from common.lab.data import COLUMNS, DataFile
from common.lab.lab import Lab
from common.lab.quantities import acceleration
from common.simulation import STEP
from tests.helpers import GAMES, command

SET_GOING = {
    "ramp_rally": lambda rules: (rules.tee_off(), rules.shoot(20, 0.9)),
    "ragdoll_maze": lambda rules: rules.tilt(Vec(1, -0.3)),
    "drop_dummy": lambda rules: None,
}


def history_for(game, level=None, going=True):
    info = pkgutil.resolve_name(f"{game}.__main__:INFO")
    history = History(Lab())
    history.begin(info.load(info.find_level(level), 1))
    if going:
        SET_GOING[game](history.rules)
    return history


def playback_for(game):
    playback = Playback(History(Lab()), ScreenStack(), print)
    playback.begin(history_for(game).rules)
    return playback


def play(history, seconds):
    for _ in range(round(seconds * 60)):
        history.step()
        history.step()
        history.end_frame()


def places(history):
    return np.array([reading.position for reading in history.rules.readings()])


@pytest.mark.parametrize("game", GAMES)
def test_the_timeline_goes_back_and_forward_and_plays_through_the_recording(game):
    history, seen = history_for(game), {}
    for tenth in range(1, 11):
        play(history, 0.1)
        seen[tenth] = places(history)
    assert not np.allclose(seen[2], seen[5]) and not history.rules.assisted
    for tenth in (3, 9, 1, 10, 2):
        history.go_to(tenth / 10)
        assert history.rules.time == pytest.approx(tenth / 10)
        assert places(history) == pytest.approx(seen[tenth], abs=1e-4)
        assert history.span == pytest.approx((0, 1))
    assert history.rules.assisted
    play(history, 0.2)
    assert history.span == pytest.approx((0, 1))
    assert places(history) == pytest.approx(seen[4], abs=1e-4)
    play(history, 0.8)
    assert history.span == pytest.approx((0, 1.2)) and not history.in_past


@pytest.mark.parametrize("game", GAMES)
def test_steps_back_and_forward_show_the_very_figures_and_sounds_of_the_recording(game, tmp_path):
    history, seen, heard = history_for(game), {}, {}
    history.lab.measuring, history.lab.data = True, DataFile((tmp_path / "a.csv").open("w"))

    def look():
        events = [event.name for event in history.rules.take_events()]
        history.end_frame(paused=True)
        return history.reading(paused=True).rows.tobytes(), events

    if game == "ramp_rally":
        history.rules.hole.ball.velocity = Vec(-15, 3)  # into a rail
    seen[0], _ = look()
    for step in range(1, 182):
        history.step()
        seen[step], heard[step] = look()
    assert any(heard.values())
    if game == "ragdoll_maze":
        history.rules.tilt(Vec(0, 0))  # the key has been let go
    for step in range(180, 168, -1):
        history.go_to(history.rules.time - STEP, exactly=True)
        assert (history.now, *look()) == (step, seen[step], [])
    history.go_to(0)
    for step in range(1, 182):
        history.step()
        assert (history.now, *look()) == (step, seen[step], heard[step])
    with history.lab.data.file:
        assert history.lab.data.steps == 181 and not history.rules.on_record  # --csv has each moment once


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
    history = history_for(game, going=False)
    history.lab.measuring = True
    play(history, 1)
    history.go_to(61 * STEP, exactly=True)
    act(history.rules)
    assert history.span == pytest.approx((0, 61 * STEP)) and history.lab.logbook.last == 60
    play(history, 0.2)
    after = places(history)
    history.go_to(0)
    play(history, 42 / 60)
    history.step()
    assert places(history) == pytest.approx(after, abs=1e-4) and not history.in_past


def test_golfs_undo_replaces_the_future_and_slow_motion_does_not():
    golf, arena = history_for("ramp_rally", going=False), history_for("drop_dummy")
    golf.rules.practise(1)
    golf.rules.shoot(0, 0.5)
    for history, act, end in ((golf, golf.rules.undo, 0.6), (arena, arena.rules.toggle_slow_motion, 1)):
        play(history, 1)
        history.go_to(0.5)
        act()
        play(history, 0.1)
        assert history.span == pytest.approx((0, end))
    assert golf.rules.total_strokes == 0 and arena.rules.slow


def test_a_lab_that_is_opened_afterwards_measures_the_replay():
    history = history_for("drop_dummy", "free-fall")
    play(history, 1)
    history.lab.measuring = True
    history.go_to(0.5)
    play(history, 0.2)
    name = history.rules.readings()[0].name
    assert acceleration(history.reading().row(name)) == pytest.approx([0, -9.81, 0], abs=0.001)


def test_it_keeps_thirty_seconds_and_a_restart_clears_it():
    history = history_for("ramp_rally")
    history.lab.measuring = True
    play(history, 40)
    assert history.span == pytest.approx((10, 40), abs=0.04)
    assert (len(history.snapshots.kept), len(history.lab.logbook.kept)) == (901, 1801)
    history.go_to(-5)
    assert history.rules.time == pytest.approx(10, abs=0.04)
    history.rules.restart()
    assert history.span == (0, 0) and history.lab.logbook.steps == [0] and not history.rules.assisted


@pytest.mark.parametrize("game", GAMES)
def test_any_order_of_time_controls_keeps_the_logbook_true(game):
    history, chance, truth = history_for(game), random.Random(game), {}
    name = history.rules.readings()[0].name
    for _ in range(150):
        choice = chance.random()
        if choice < 0.1:
            history.lab.measuring = not history.lab.measuring
        elif choice < 0.3:
            history.go_to(history.rules.time + chance.uniform(-0.3, 0.2))
        elif choice < 0.33:
            history.rules.restart()
            SET_GOING[game](history.rules)
        for _ in range(chance.randrange(6)):
            if history.live:
                truth[history.now] = places(history)[0]
            history.step()
            if history.live:
                truth[history.now] = places(history)[0]
        history.end_frame()
        if not history.in_past:
            truth[history.now] = places(history)[0]
        steps, rows = history.lab.logbook.track(name, 0, history.now)
        assert steps.tolist() == [step for step in history.lab.logbook.steps if step <= history.now]
        assert np.allclose(rows[:, :3], np.reshape([truth[step] for step in steps], (-1, 3)), atol=1e-4)
        assert history.span[0] <= history.now * STEP <= history.span[1]


@pytest.mark.parametrize("game", ["ramp_rally", "ragdoll_maze"])
def test_speed_and_sliders_void_a_record_even_after_a_restart_but_watching_does_not(game):
    playback = playback_for(game)
    history = playback.history
    history.lab.measuring = True
    playback.advance(0.1)
    assert history.rules.on_record
    rules = history.rules
    for change, undo in [
        (lambda: playback.change_speed(-1), lambda: playback.change_speed(1)),
        (lambda: rules.tune(rules.usual._replace(friction=0.5)), lambda: rules.tune(rules.usual)),
    ]:
        change()
        for assisted in (True, False):
            rules.restart()
            SET_GOING[game](rules)
            playback.advance(0.1)
            assert rules.assisted == assisted
            if assisted:
                undo()


@pytest.mark.parametrize(
    ("game", "dial"), [("ramp_rally", "drag"), ("ramp_rally", "friction"), ("ragdoll_maze", "friction")]
)
def test_more_resistance_stops_a_body_sooner(game, dial):
    def roll(value):
        history = history_for(game, "friction" if game == "ramp_rally" else None, going=False)
        rules, start = history.rules, places(history)
        rules.tune(rules.usual._replace(**{dial: value}))
        if game == "ramp_rally":
            rules.tee_off()
            rules.shoot(90, 0.3)
        else:
            rules.doll.velocity = Vec(3, 0)
        play(history, 2)
        return np.linalg.norm(places(history) - start)

    assert roll(0.5) > roll(1) > roll(2) > 0


@pytest.mark.parametrize("bounce", [0, 0.5, 2])
def test_the_bounce_slider_scales_a_rail_but_never_adds_energy(bounce):
    history = history_for("ramp_rally", "friction", going=False)
    rules = history.rules
    rules.tune(rules.usual._replace(drag=0, friction=0, bounce=bounce))
    rules.tee_off()
    rules.shoot(0, 1)
    play(history, 0.5)
    assert rules.readings()[0].velocity[2] == pytest.approx(-22 * min(1, 0.78 * bounce), abs=1e-6)


def test_a_golf_ball_in_the_air_falls_at_the_gravity_that_is_set():
    history = history_for("ramp_rally", going=False)
    history.lab.measuring = True
    history.rules.tune(history.rules.usual._replace(gravity=3.71))
    history.rules.hole.ball.height = 5
    play(history, 1)
    reading = history.rules.readings()[0]
    assert acceleration(history.reading().row("ball")) == pytest.approx([0, -3.71, 0])
    assert reading.kinetic + reading.potential == pytest.approx(0.046 * 3.71 * 5, rel=1e-3)


def test_what_is_set_up_in_a_pause_is_what_the_graphs_and_the_timeline_begin_with():
    history = history_for("drop_dummy", "free-fall")
    history.lab.measuring = True
    history.end_frame(paused=True)
    history.rules.tune(history.rules.usual._replace(gravity=1.62))
    history.rules.drop("b", (5, 0, 5))
    play(history, 0.2)
    _, rows = history.lab.logbook.track(history.rules.readings()[0].name, 0, history.now)
    assert np.ptp(rows[:, 6] + rows[:, 7]) < 0.001
    history.go_to(0)
    assert len(history.rules.readings()) == 3


def test_a_reload_keeps_the_sliders_and_another_level_does_not():
    playback = playback_for("ramp_rally")
    moon = playback.rules.usual._replace(gravity=1.62)
    playback.rules.tune(moon)
    playback.change_speed(1)
    playback.advance(0.1)
    playback.begin(history_for("ramp_rally").rules, reloaded=True)
    assert (playback.rules.physics, playback.speed, playback.history.span) == (moon, 1.5, (0, 0))
    playback.begin(history_for("ramp_rally").rules)
    assert not playback.altered


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("game", GAMES)
def test_the_csv_has_a_row_for_each_body_at_each_reading(game, tmp_path):
    assert (
        command(game, "--headless", "--seconds", 0.5, "--seed", 1, "--csv", tmp_path / "a.csv").returncode
        == 0
    )
    rows, bodies = read(tmp_path / "a.csv"), len(history_for(game).rules.readings())
    assert (
        rows[0] == list(COLUMNS) == ["time", "name", "x", "y", "z", "vx", "vy", "vz", "kinetic", "potential"]
    )
    assert [row[0] for row in rows[1::bodies]] == [f"{n / 60:.6f}" for n in range(30)]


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
