"""A very long hole, and a round that is resumed, in a real window."""

from tests.play.test_ramp_rally import aim
from tests.ramp_rally.test_limits import strip
from tests.ramp_rally.test_round import GREENS, MISS, SINK, greens, take


def shows(window, place, is_wanted):
    """Whether a pixel near a place has a colour."""
    picture, (x, y) = window.picture(), window.on_screen(place)
    return any(
        is_wanted(*picture.getpixel((x + dx, y + dy))) for dx in range(-20, 21) for dy in range(-30, 9)
    )


def test_a_very_long_hole_can_be_seen_and_played(play, tmp_path):
    (tmp_path / "long.toml").write_text(strip(600))
    window = play("ramp_rally", tmp_path / "long.toml")
    window.click_on("Tee Off")
    window.key("x")  # skips the fly-over
    assert shows(
        window, (0, 0, 296), lambda red, green, blue: red < 130 and green > 180 and blue > 200
    )  # flag
    assert shows(window, (0, 0, 296), lambda red, green, blue: green > 170 and blue < 130)  # grass, not fog
    aim(window, 0, 1)
    window.release()
    window.wait(lambda p: p.rules.hole.ball.position.z > -285)
    assert window.ask(lambda p: p.rules.total_strokes) == 1


def test_a_resumed_round_shows_its_hole_and_players_and_no_dialog(play, tmp_path):
    round = greens(2)
    take(round, SINK, SINK, MISS)
    (tmp_path / "greens.toml").write_text(GREENS)
    window = play("ramp_rally", tmp_path / "greens.toml", "--size", "480x270")
    window.ask(lambda p: p.rules.resume(round.progress()))
    window.frames()
    labels = window.labels()
    assert {"Hole 2/2 · Strokes 0 · Par 2", "Player 2"} <= set(labels) and "Tee Off" not in labels
    assert window.ask(lambda p: [tag.visible for tag in p.game.markers.tags]) == [True, True, False, False]
