"""The fly-over, the replay of a hole in one, and the stars."""

import ursina

from ramp_rally.levels import stars
from ramp_rally.levels.solver import power_for

PUTT = '[[hole]]\nname = "{}"\npar = 2\ntee = [0, -6]\ncup = [0, 0]\nfairway = [[-5, -9], [5, -9], [5, 4], [-5, 4]]\n'
POWER = power_for(6.4)


def height(p):
    """The camera's, as a share of its height in play."""
    return ursina.camera.y / p.game.view.eye[1]


def test_the_films_play_and_any_input_or_reduced_motion_skips_them(play, tmp_path):
    (tmp_path / "putts.toml").write_text("".join(map(PUTT.format, ("One", "Two", "Three"))))
    window = play("ramp_rally", tmp_path / "putts.toml", "--size", "640x360")
    window.key("Return")
    assert "Hole 1 · Par 2" in window.labels() and window.ask(height) < 0.5
    window.do(lambda p: p.game.director.film.advance(3.2))
    assert 0.9 < window.ask(height) < 1.1  # it ends where play begins, with no jump
    window.wait(lambda p: not p.game.director.film)

    window.do(lambda p: p.rules.shoot(0, POWER))
    window.wait(lambda p: p.game.director.film)
    stopped_at = window.ask(lambda p: p.rules.time)
    assert "Replay" in window.labels() and window.ask(lambda p: p.game.ball.z) < -3
    window.wait(lambda p: p.game.director.film.hole.is_over)
    assert window.ask(lambda p: (p.rules.time, p.rules.on_record)) == [stopped_at, True]
    window.key("x")
    assert "Replay" not in window.labels()

    window.wait(lambda p: p.rules.number == 2)
    window.frames()
    assert "Hole 2 · Par 2" in window.labels()
    window.click(640, 200)
    assert abs(window.ask(height) - 1) < 1e-3

    window.do(lambda p: (p.set("reduced_motion", True), p.set("golf_ball", "Lemon")))
    for _ in range(2):
        window.do(lambda p: (p.rules.shoot(0, POWER), p.step(330)))
        for _ in range(12):
            assert window.ask(lambda p: (p.step(30), p.game.director.film)) == [None, None]
    assert {"★★★", "★ New best!"} <= window.labels().keys()
    assert window.ask(lambda p: (p.game.stars(p.level, 3), p.game.ball.color[2] < 0.5)) == [3, True]


def test_stars_go_by_par():
    assert [stars.verdict(strokes, (36, 27)) for strokes in (27, 28, 36, 37)] == [
        "★★★",
        "★★☆ Another star for 27",
        "★★☆ Another star for 27",
        "★☆☆ Another star for 36",
    ]
