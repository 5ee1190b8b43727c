"""Holes with height, played by the pointer in a real window."""

from pytest import approx

from common.kinematics import Vec
from tests.play.test_ramp_rally import aim
from tests.ramp_rally.test_height import HEIGHTS


def practise(window, number):
    window.do(lambda p: p.rules.practise(number))
    window.frames()
    window.key("x")  # skips the flight over the hole


def swing(window, heading, power):
    aim(window, heading, power)
    window.release()
    window.wait(lambda p: p.rules.hole.strokes)


def roll_out(p):
    while p.rules.hole.state.rolling:
        p.rules.step()


def test_the_ball_is_seen_aimed_and_followed_on_every_floor(play):
    window = play("ramp_rally", HEIGHTS, "--quality", "low")
    window.key("Return")
    swing(window, 0, 1)
    window.do(roll_out)
    window.frames()
    looks = window.ask(lambda p: (p.game.ball.y, p.game.ball.shadow.y, p.game.scenery.cup.y))
    assert looks == approx([2.6, 2.24, 2.2])

    window.do(lambda p: setattr(p.rules.hole.ball, "position", p.rules.hole.layout.cup))
    window.wait(lambda p: "land" in vars(p.game.groundwork) and p.game.groundwork.layout.par == 4)
    assert window.ask(lambda p: p.rules.number) == 1  # the next hole's scenery is ready before it begins

    practise(window, 2)
    assert not window.ask(lambda p: p.game.scenery.ball_marks.ghost.visible)
    window.do(lambda p: setattr(p.rules.hole.ball, "position", Vec(0, 1.5)))  # under the bridge
    window.frames()
    red, green, blue = window.picture().getpixel(tuple(map(round, window.on_screen((0, 0.6, 1.5)))))[:3]
    assert min(red, green, blue) > 150
    swing(window, 270, 0.3)
    assert window.ask(lambda p: p.rules.hole.ball.velocity.heading) == approx(-90, abs=3)

    practise(window, 3)
    swing(window, 90, 0.7)
    window.wait(lambda p: p.rules.hole.strokes == 2 or not p.rules.hole.state.rolling)
    assert "Over the edge! One penalty stroke, and play it again" in window.labels()

    practise(window, 4)
    swing(window, 90, 1)
    window.wait(lambda p: p.game.ball.y > 3 and p.game.scenery.ball_marks.ghost.visible)

    practise(window, 6)
    window.key("l")
    window.frames()
    under_the_tee = "position = [-14.0, 5.0], deck_height = 5.0"
    assert (
        window.ask(lambda p: (v := p.game.lab_view()).pointed_at(v.view.to_screen((-14, 5.2, 5)))[1])
        == under_the_tee
    )
    assert window.ask(lambda p: sum(map(len, p.game.lab_view().colliders("ball").values()))) >= 3
