import json
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

from tests.helpers import GAMES

SMALL = ("--size", "854x480")
TIME = {
    "ramp_rally": lambda p: p.rules.hole.state.time,
    "ragdoll_maze": lambda p: p.rules.state.time,
    "drop_dummy": lambda p: p.rules.time,
}


def settings(home):
    return json.loads((home / "saved.json").read_text())["settings"]


@pytest.mark.parametrize("game", GAMES)
def test_the_menu_by_keyboard(play, game):
    window = play(game, *SMALL)
    window.wait(lambda p: TIME[game](p) > 0.8)
    window.key("Escape")
    title, blurb, *buttons = window.labels()
    assert title == game.replace("_", " ").title() and (blurb == "cursed") == (game == "ragdoll_maze")
    assert {"Resume", "Restart", "Play", "Make", "Learn", "Settings", "Quit"} <= set(buttons)
    assert len(window.cards()) == 3 and title not in window.cards()
    stopped_at = window.ask(TIME[game])
    offered = set()
    for section in ("Play", "Make", "Learn", "Settings"):
        window.go(section)
        offered |= set(window.labels())
    assert {"Lab", "Lessons", "Mods", "Mod this game", "Take a picture", "Full screen"} <= offered
    assert set(window.ask(lambda p: list(p.game.menu_entries()))) <= offered
    assert ("Bots" in offered) == (game != "drop_dummy")
    window.choose("Controls")
    assert len(window.labels()) > 14
    window.click_on("This menu")
    window.choose("Back")
    assert window.ask(TIME[game]) == stopped_at
    window.go("Restart")
    assert window.ask(TIME[game]) < stopped_at and "Resume" not in window.labels()

    window.go("Play")
    window.ask(lambda p: setattr(p.rules, "old", True))
    window.choose("Classic")
    assert not window.ask(lambda p: hasattr(p.rules, "old"))

    window.key("Escape")
    window.key("Up")
    window.xdotool("key", "Return")  # Quit
    assert window.exit_status() == 0


def test_settings_by_pointer_take_effect_and_are_remembered(play, home):
    window = play("ragdoll_maze", *SMALL)
    height = window.labels()["RAGDOLL MAZE"][3]
    window.hold("d", lambda p: p.rules.state.elapsed > 0.3)
    window.click(window.ask(lambda p: p.game.view.width) - 36, 684)
    window.click_on("Settings")
    place = window.ask(lambda p: p.rules.doll.position)
    x, y = window.middle_of("70%")
    window.click(x - 52, y)
    window.click(x - 52, y)
    window.click(x + 52, y)
    for name in ("Quality", "Quality", "Reduced motion", "Larger text"):
        window.click_on(name)
    assert {"60%", "Medium", "On"} <= set(window.labels())
    assert window.ask(lambda p: (p.game.stage.quality.name, p.rules.doll.position)) == ["medium", place]
    window.click_on("Back")
    window.click_on("Resume")
    assert window.labels()["RAGDOLL MAZE"][3] > height * 1.25
    window.hold("d", lambda p: p.rules.doll.position.x > -3.3)
    assert window.ask(lambda p: (p.game.view.eye[0], len(p.game.sparks.rows["ball"]))) == [
        0,
        0,
    ]  # reduced motion

    again = play("drop_dummy", *SMALL, "--quality", "low", "--mute")
    assert again.ask(lambda p: (p.settings.volume, p.hud.large, p.quality.name, p.speaker.volume)) == [
        60,
        True,
        "low",
        0,
    ]
    again.key("F11")
    assert settings(home) == {
        "volume": 60,
        "music": 80,
        "muted": False,  # the command line is not remembered
        "quality": "medium",
        "fullscreen": True,
        "large_text": True,
        "reduced_motion": True,
    }


def test_the_shared_keys(play, home):
    window = play("ragdoll_maze", *SMALL)
    window.hold("d", lambda p: p.rules.state.elapsed > 0.2)
    window.key("p")
    paused_at = window.ask(lambda p: p.rules.state.elapsed)
    window.frames(5)
    window.key("period")
    assert window.ask(lambda p: p.rules.state.elapsed) == pytest.approx(paused_at + 1 / 120)
    assert any(text.startswith("Paused") for text in window.labels())
    window.key("p")
    window.wait(lambda p: p.rules.state.elapsed > (paused_at + 0.1))
    window.ask(lambda p: p.rules.win())
    assert "Paused, helped or changed on the way, so it sets no record" in window.labels()

    window.key("m")
    assert (
        window.ask(lambda p: p.speaker.volume) == 0
        and settings(home)["muted"]
        and "Sound off" in window.labels()
    )
    window.key("F12")
    window.key("F12")
    window.frames()  # the game acts on input in the frame after it arrives
    pictures = list((home / "pictures").glob("ragdoll-maze *.png"))
    assert len(pictures) == 2
    with Image.open(pictures[0]) as picture:
        assert picture.size == (854, 480) and np.std(picture) > 15
    window.go()
    window.click_on("Make")
    window.click_on("Take a picture")
    window.frames()
    (from_menu,) = set((home / "pictures").iterdir()) - set(pictures)
    with Image.open(from_menu) as picture, Image.open(pictures[0]) as without_menu:
        difference = abs(np.asarray(picture, int) - without_menu).mean()
        assert difference < abs(np.asarray(window.picture(), int) - without_menu).mean() / 3
    window.go("Settings")
    window.click_on("Full screen")
    window.wait(lambda p: p.hud.window_size == (2600, 1200))
    window.key("F11")
    window.wait(lambda p: p.hud.window_size == (854, 480))


def test_best_results_are_kept_and_shown(play):
    window = play("ragdoll_maze", *SMALL)
    for seconds, note in ((12.34, "★ New best!"), (20, "Best: 12.3s"), (9, "★ New best!")):
        window.ask(lambda p: (p.rules.restart(), setattr(p.rules.state, "elapsed", seconds), p.rules.win()))
        assert note in window.labels()
    window.choose("More levels")
    assert window.cards()["Classic"] == ("Best: 9.0s", 3)
    assert play("ragdoll_maze", *SMALL).ask(lambda p: p.best(p.level)) == 9


def test_a_home_that_cannot_be_written_does_not_stop_play(play, home):
    (home / "file").touch()  # nothing can be made inside a file, even by root
    window = play("ragdoll_maze", *SMALL, env={"TUMBLE_PACK_HOME": str(home / "file" / "home")})
    window.ask(lambda p: p.rules.win())
    assert "★ New best!" in window.labels() and any("cannot be saved" in text for text in window.labels())
    window.key("F12")
    assert any(text.startswith("The picture cannot be saved") for text in window.labels())


def test_a_damaged_file_is_reported_in_the_window(play, home):
    (home / "saved.json").write_text("{oops")
    assert any("has been kept as" in text for text in play("ramp_rally", *SMALL).labels())


def test_losing_focus_lets_go_of_keys_and_drags(play):
    maze, golf = play("ragdoll_maze", *SMALL), play("ramp_rally", *SMALL)
    golf.send("windowmove", golf.id, 0, 0)
    golf.key("Return")
    x, y = golf.on_screen(lambda p: p.rules.hole.ball.centre())
    golf.move(x, y)
    golf.press()
    golf.move(x, y + 80)
    assert golf.ask(lambda p: p.hud.meter.value) > 0.4
    golf.send("windowfocus", maze.id)
    golf.release()
    assert golf.ask(lambda p: (p.hud.meter.value, p.rules.total_strokes)) == [0, 0]

    maze.send("keydown", "d")
    assert maze.ask(lambda p: p.rules.push) == [1, 0]
    maze.send("windowfocus", golf.id)
    assert maze.ask(lambda p: p.rules.push) == [0, 0]
    maze.xdotool("keyup", "d")


@pytest.mark.parametrize(("layout", "labels"), [("fr", "ZQSD"), ("de", "WASD"), ("ru", "WASD")])
def test_movement_goes_by_position_and_commands_by_label(play, display, layout, labels):
    key_m = 47 if layout == "fr" else 58  # X's numbers for places on the keyboard
    subprocess.run(["setxkbmap", "-display", display, layout], check=True)
    try:
        window = play("ragdoll_maze", *SMALL)
        for place, push in ((25, [0, 1]), (38, [-1, 0]), (39, [0, -1]), (40, [1, 0])):
            window.send("keydown", place)
            assert window.ask(lambda p: p.rules.push) == push
            window.send("keyup", place)
        window.key(key_m)
        assert window.ask(lambda p: p.settings.muted)
        window.key(27)  # R
        assert window.ask(lambda p: p.rules.state.elapsed) == 0
        window.go("Settings", "Controls")
        assert f"{' '.join(labels)}  or  ↑ ← ↓ →" in window.labels()
    finally:
        subprocess.run(["setxkbmap", "-display", display, "us"], check=True)


def test_the_loading_screen_keeps_moving_over_every_hud_while_a_slow_level_opens(play):
    def open_slowly(p):
        from common.levels import progress

        def slow_job():
            for _ in range(3):
                time.sleep(2 * progress.GAP)
                progress.checkpoint()
                p.base.graphicsEngine.flipFrame()
                shown.append(bytes(p.base.win.getScreenshot().getRamImageAs("RGB")))

        shown = []
        p.menu.opening("Slow", slow_job)()
        picture = np.frombuffer(shown[-1], np.uint8).reshape(360, 480, 3)
        return len(set(shown)), np.unique(np.vstack([picture[:90], picture[-90:]]).reshape(-1, 3), axis=0)

    window = play("ramp_rally", "--size", "480x360", draw_every=1)
    pictures, colors = window.ask(open_slowly)
    assert pictures > 1 and colors == [[11, 16, 32]]
    window.frames(20)
    assert np.std(window.picture()) > 15 and not window.ask(lambda p: p.menu.loading.visible)


def test_a_levels_title_covers_the_window_while_it_opens_and_then_fades(play):
    def note_what_is_shown(p):
        real_open = p.session.open

        def spy(level):
            p.seen = p.menu.loading.title.text, p.display.picture().getpixel((20, 20))
            real_open(level)

        p.session.open = spy

    window = play("ramp_rally", "--size", "480x360", draw_every=1)
    window.do(note_what_is_shown)
    window.go("Play")
    window.click_on("Garden")
    assert window.ask(lambda p: (*p.seen, p.menu.loading.visible)) == ["Garden", [11, 16, 32], True]
    window.frames(20)
    assert window.ask(lambda p: (p.level.stem, p.menu.loading.visible)) == ["garden", False]
