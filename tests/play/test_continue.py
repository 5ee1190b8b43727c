"""Leaving a game in every way, and going back to it with real input."""

import json
import shutil
import signal

import pytest

from tests.common.test_records import STORED

SMALL = ("--size", "480x360")


def autosaves(home):
    return sorted((home / "autosaves").glob("*/*.json"))


def test_an_arena_outlasts_a_kill_a_click_and_ctrl_c(play, home, tmp_path):
    scene = tmp_path / "mine.toml"
    scene.write_text("gravity = 9.81")
    window = play("drop_dummy", scene, *SMALL)
    assert "Continue" not in window.labels()
    window.move(480, 400)
    window.send("key", "b", "b", "b")
    window.wait(lambda p: p.autosaver.path.exists() and "Props: 3" in p.autosaver.path.read_text())
    window.process.kill()
    scene.unlink()

    window = play("drop_dummy", *SMALL)
    assert "Ragdolls: 2 · Props: 2 · Time: 1.0x" in window.labels()
    window.key("l")
    assert "Continue" not in window.labels()
    window.key("l")
    window.click(480, 470)
    window.click_on("Continue")
    assert "Ragdolls: 0 · Props: 3 · Time: 1.0x" in window.labels() and "Continue" not in window.labels()
    window.key("c")
    window.key("Escape")
    window.choose("Continue…")
    window.key("Return")  # to what was on the screen before Continue
    assert "Ragdolls: 3 · Props: 2 · Time: 1.0x" in window.labels()
    window.key("c")
    window.process.send_signal(signal.SIGINT)
    assert window.exit_status() == 130
    assert [json.loads(path.read_text())["summary"][:22] for path in autosaves(home)] == [
        "Ragdolls: 0 · Props: 4",
        "Ragdolls: 3 · Props: 3",
    ]


def test_a_round_outlasts_quit_and_a_bad_autosave_is_kept(play, home):
    window = play("ramp_rally", *SMALL)
    window.key("Return")
    window.hold("space", lambda p: (p.game.swing.charged_for or 0) > 0.15)
    window.wait(lambda p: p.rules.hole.state.strokes and p.rules.can_shoot)
    lie = window.ask(lambda p: p.rules.hole.ball.position)
    window.send("key", "Escape", "Up")
    window.xdotool("key", "Return")  # Quit
    assert window.exit_status() == 0
    (good,) = autosaves(home)
    modded, newer = good.with_name("modded.json"), good.with_name("newer.json")
    modded.write_text(json.dumps(json.loads(good.read_text()) | {"mod": " mod 0123456789ab"}))
    newer.write_text('{"format": 2}')

    window = play("ramp_rally", *SMALL)
    assert "Tee Off" in window.labels()
    window.click_on("Continue")
    assert any("from a newer version" in text for text in window.labels()) and "Back" in window.labels()
    window.send("key", "Down", "Return")
    assert window.ask(lambda p: (p.rules.total_strokes, p.rules.on_record)) == [
        1,
        False,
    ]  # other rules played part of it
    window.key("Escape")
    window.choose("Continue…")
    window.send("key", "Down", "Return")
    assert window.ask(lambda p: (p.rules.total_strokes, p.rules.on_record)) == [1, True]
    assert window.ask(lambda p: p.rules.hole.ball.position) == pytest.approx(lie)
    assert newer.read_text() == '{"format": 2}'


def test_a_ghost_of_0_2_0_races_and_a_failed_save_is_made_up_on_leaving(play, home):
    shutil.copytree(STORED, home, dirs_exist_ok=True)
    hall = home / "mazes/hall.txt"
    hall.write_text(hall.read_text().replace("Straight on", "A new tip"))
    window = play("ragdoll_maze", "hall", *SMALL)
    window.hold("d", lambda p: p.rules.state.elapsed > 0.2)
    assert window.ask(lambda p: (p.game.best, len(p.game.ghost.look.trail))) == [2.025, 21]

    ghosts = set((home / "ghosts").iterdir())
    (home / "saved.lock").unlink(missing_ok=True)
    (home / "saved.lock").mkdir()  # now nothing can be saved
    window.ask(lambda p: (p.rules.restart(), setattr(p.rules.state, "elapsed", 1.5), p.rules.win()))
    assert any("cannot be saved" in text for text in window.labels())
    assert set((home / "ghosts").iterdir()) == ghosts
    (home / "saved.lock").rmdir()
    window.process.send_signal(signal.SIGINT)
    window.exit_status()
    assert 1.5 in json.loads((home / "saved.json").read_text())["best"]["ragdoll-maze"].values()
    assert [
        json.loads(path.read_text())["seconds"] for path in set((home / "ghosts").iterdir()) - ghosts
    ] == [1.5]


def test_an_arena_that_was_left_paused_continues_paused(play, home):
    window = play("drop_dummy", *SMALL)
    window.key("p")
    window.move(240, 400)
    window.key("b")
    window.process.send_signal(signal.SIGINT)
    window.exit_status()
    window = play("drop_dummy", *SMALL)
    window.click_on("Continue")
    assert window.ask(lambda p: p.paused) and any("Props: 3" in text for text in window.labels())
