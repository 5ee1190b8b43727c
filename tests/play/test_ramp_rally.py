import math

from pytest import approx

from common.kinematics import Vec, toward
from tests.ramp_rally.caddie import best_shot, hole

AIMING_TIME = 13 / 60  # seconds of play that aim() and letting go take


def ball_centre(p):
    return p.rules.hole.ball.centre()


def aim(window, heading, power, moves=1):
    """Press on the ball and pull back, but do not let go."""
    x, y, z = window.ask(ball_centre)
    start, behind = (
        Vec(*window.on_screen(at.at_height(y))) for at in (Vec(x, z), Vec(x, z) - toward(heading))
    )
    window.move(*start)
    window.press()
    for move in range(1, moves + 1):
        window.move(*start + (behind - start) * (power * 150 * move / moves / math.dist(start, behind)))


def test_the_opening_screen_and_tee_off(play):
    window = play("ramp_rally")
    labels = window.labels()
    assert list(labels) == [
        "RAMP RALLY GOLF",
        "Hole 1/3 · Strokes 0 · Par 3",
        "Drag from the ball to shoot",
        "Ramp Rally",
        "Drag from the ball to aim, then release to swing. Use ramps, dodge the sweepers, and sink the putt.",
        "Tee Off",
    ]
    assert max(labels["RAMP RALLY GOLF"][:2]) < 40
    assert window.middle_of("Drag from the ball to shoot") == approx((640, 683), abs=3)
    assert window.ask(lambda p: (p.hud.meter.width, p.game.scenery.base.size)) == [210, [28, 52]]
    assert window.picture().getpixel((1200, 400)) == (0x10, 0x14, 0x21)

    aim(window, 0, 1)
    window.release()
    assert window.ask(lambda p: p.rules.total_strokes) == 0

    window.click_on("Tee Off")
    assert "Ramp Rally" not in window.labels() and window.middle_of("Restart")[0] > 1150
    window.wait(lambda p: not p.hud.start.visible)
    picture = window.picture()
    ball, cup, ramp = (window.on_screen(at) for at in (ball_centre, (7.3, 0, -1), (0.9, 0.8, -9.2)))
    assert ball[0] < 640 < cup[0] and cup[1] < ball[1]  # not mirrored
    assert min(picture.getpixel((ball[0] - 4, ball[1] - 2))) > 200 and max(picture.getpixel(tuple(cup))) < 70
    red, green, blue = picture.getpixel(tuple(ramp))
    assert red > 200 and red > green > blue


def test_aiming_shooting_and_restart(play):
    window = play("ramp_rally")
    window.key("Return")
    x, y = window.on_screen(ball_centre)
    for start, end in (((x + 50, y), (x + 50, y + 100)), ((x, y), (x + 2, y + 2))):  # too far off; too short
        window.move(*start)
        window.press()
        window.move(*end)
        window.release()
    assert window.ask(lambda p: p.rules.total_strokes) == 0

    left, top = window.ask(lambda p: (p.hud.meter.pixel_x, p.hud.meter.pixel_y))
    window.press()
    colors = []
    for pull in (20, 75, 150):
        window.move(x, y + pull)
        assert window.ask(lambda p: p.hud.meter.value) == approx(pull / 150, abs=0.01)
        colors.append(window.picture().getpixel((left + 12, top + 6)))
    green, yellow, red = colors
    assert green[1] > green[0] + 50 and min(yellow[:2]) > 200 and red[0] > red[1] + 100
    assert min(window.picture().getpixel((round(x), y - 60))) > 170  # the white line

    window.release()
    assert {"Hole 1/3 · Strokes 1 · Par 3", "Ball in play — avoid the moving hazards"} <= set(window.labels())
    spin = window.ask(lambda p: p.game.ball.spin)
    window.frames(3)
    assert window.ask(lambda p: p.game.ball.spin) != spin
    assert window.ask(lambda p: p.rules.hole.ball.position)[1] > -18

    window.click_on("Restart")
    assert {"Hole 1/3 · Strokes 0 · Par 3", "Tee Off"} <= set(window.labels())
    assert "Restart" not in window.labels()


def test_all_three_holes(play):
    window = play("ramp_rally")
    window.click_on("Tee Off")
    shots = 0
    for number in (1, 2, 3):
        while window.ask(lambda p: p.rules.hole.state.sunk_at) is None:
            window.frames(20)  # for the camera to settle
            position, time = window.ask(lambda p: (p.rules.hole.ball.position, p.rules.hole.state.time))
            aim(window, *best_shot(hole(number, Vec(*position), time), delays=(AIMING_TIME,)))
            window.release()
            shots += 1
            assert shots < 40
            window.wait(lambda p: not p.rules.hole.state.rolling)
        assert f"Nice putt — hole {number} complete" in window.labels()
        window.wait(lambda p: len(p.rules.scores) == number)
        if number < 3:
            assert {
                "New hole — ramps get wilder",
                f"Hole {number + 1}/3 · Strokes 0 · Par {number + 3}",
            } <= set(window.labels())
    total = window.ask(lambda p: p.rules.total_strokes)
    assert 3 <= total <= shots
    assert {"Course Clear", f"You finished all 3 holes in {total} strokes."} <= set(window.labels())
    window.click_on("Play Again")
    assert "Hole 1/3 · Strokes 0 · Par 3" in window.labels() and window.ask(lambda p: p.rules.can_shoot)
