"""The other courses, several players and practice, with real input."""

import pytest

from tests.play.test_ramp_rally import aim
from tests.play.test_sizes import check_layout

PAGES = ("Scorecard", "Players", "Holes", "Practice")
SMALL = ("--size", "854x480")
GREEN = "[[hole]]\nname = 'Tap-in'\npar = 2\ntee = [0, -12]\ncup = [0, -9]\n"


def menu_by_pointer(window, *texts):
    window.click(window.ask(lambda p: p.game.view.width) - 36, 684)
    for text in ("Play", *texts):
        window.click_on(text)


def test_two_players_by_pointer_and_the_best_round_is_remembered(play, tmp_path):
    (tmp_path / "green.toml").write_text(GREEN)
    window = play("ramp_rally", tmp_path / "green.toml", *SMALL)
    menu_by_pointer(window, "Players", "2 players")
    window.click_on("Tee Off")
    for player, shot in ((1, (180, 0.045)), (2, (0, 0.08)), (1, (0, 0.12))):
        assert f"Tap-in · Player {player}" in window.labels()
        assert window.ask(lambda p: p.game.markers.tags[(player - 1)].visible)
        aim(window, *shot)
        window.release()
        window.wait(lambda p: p.rules.can_shoot or p.rules.finished)
    assert {"Player 2 finished the hole in 1 stroke, and wins.", "★ New best!", "P1", "P2"} <= set(
        window.labels()
    )
    assert window.ask(lambda p: (p.rules.cards, p.best(p.level))) == [[[2], [1]], 1]
    window.click_on("More levels")
    window.click_on("Garden")
    assert "The Funnel · Player 1" in window.labels()


def test_practice_by_pointer_with_a_preview_and_undo(play):
    window = play("ramp_rally", "garden", *SMALL)
    menu_by_pointer(window, "Practice", "9  Leap of Faith")
    aim(window, 83, 0.7)
    window.frames(12)
    path = window.ask(lambda p: p.game.preview.path)
    assert max(y for _, y, _ in path) > 3  # it flies
    picture = window.picture()
    dots = [picture.getpixel(tuple(at * 480 / 720 for at in window.on_screen(dot))) for dot in path[-8:-3]]
    assert any(red > 200 and green > 180 and blue < 170 for red, green, blue in dots)
    window.release()
    window.wait(lambda p: not p.rules.hole.state.rolling)
    assert window.ask(lambda p: p.rules.hole.ball.position) == pytest.approx(path[-1][::2], abs=0.9)
    window.click_on("Undo")
    assert window.ask(lambda p: (p.rules.hole.ball.position, p.rules.total_strokes)) == [[-15, -2], 0]
    window.click_on("Next hole")
    assert "The Funnel · Practice" in window.labels()
    window.click_on("Leave")
    assert "Tee Off" in window.labels() and "Undo" not in window.labels()


def test_practice_and_the_scorecard_by_keyboard_and_every_hole_draws(play):
    window = play("ramp_rally", "--size", "480x270")
    for course, first in (("Garden", "1  The Funnel"), ("Wilds", "1  Pinball")):
        window.go("Play", course)
        window.go("Play", "Practice", first)
        window.hold("space", lambda p: p.game.preview.path)
        assert window.ask(lambda p: p.rules.total_strokes) == 1
        window.key("u")
        assert window.ask(lambda p: p.rules.total_strokes) == 0
        pictures = set()
        for _ in range(9):
            pictures.add(window.picture().resize((16, 9)).tobytes())
            window.key("n")
        assert len(pictures) == 9 and window.ask(lambda p: (p.rules.number, p.fault)) == [1, None]
    window.key("q")
    window.key("c")
    assert {"Scorecard", "Par", "You", "9"} <= set(window.labels())
    window.key("c")
    assert "Tee Off" in window.labels()


def test_the_fullest_screens_fit_at_every_size(play):
    window = play("ramp_rally", "wilds")
    window.ask(lambda p: p.game.stage.hide())
    screens = [
        lambda p: (p.game.choose_players(4), p.rules.tee_off(), setattr(p.rules.hole.state, "strokes", 7)),
        lambda p: (p.rules.scores.extend([1, 2, 4, 12] * 9), p.game.hud.finish.set_note("Best: 12 strokes")),
        *(lambda p, page=page: p.open_page("Play", page) for page in PAGES),
        lambda p: (p.menu.close(), p.rules.practise(2)),
    ]
    for width, height in ((360, 640), (800, 600), (611, 333), (2560, 1080)):
        window.resize(width, height)
        for large in (False, True):
            window.ask(lambda p: setattr(p.settings, "large_text", large))
            for action in screens:
                window.do(action)
                check_layout(window, width, height, (action, large, width, height))


def test_the_sails_that_are_drawn_are_those_that_hit_and_a_long_course_has_pages(play, tmp_path):
    (tmp_path / "long.toml").write_text((GREEN + "[[hole.windmill]]\nposition = [0, 0]\nheading = 30\n") * 11)
    window = play("ramp_rally", tmp_path / "long.toml", "--size", "480x270")
    window.wait(lambda p: p.rules.hole.state.time > 0.5)
    drawn, struck = window.ask(
        lambda p: (
            p.game.stage.getRelativePoint(p.game.scenery.looks[0].look.wheel, (0, -3.75, 0)),
            p.rules.hole.obstacles[3].shape(p.shown_time(p.rules.hole.state.time)).centre,
        )
    )
    assert drawn[::2] == pytest.approx(struck, abs=0.01)
    menu_by_pointer(window, "Practice", "11  Tap-in")
    menu_by_pointer(window, "Scorecard")
    assert {"10", "11", "22"} <= set(window.labels()) and "9" not in window.labels()
