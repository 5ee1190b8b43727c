"""Each kind of obstacle, alone on the plain fairway."""

import pytest
from pytest import approx

from common.kinematics import Vec
from common.levels.errors import LevelError
from common.simulation import STEP
from ramp_rally.levels import course_file
from ramp_rally.rules import Hole
from tests.helpers import advance
from tests.ramp_rally.caddie import names, roll_out

HOLE = "[[hole]]\npar = 3\ntee = [0, -15]\ncup = [9, 22]\n"
RIVER = "corners = [[-11, -6], [-11, -1], [11, -1], [11, -6]]\nrounding = 0\n"
JUMP = "[[hole.jump]]\nposition = [0, -9]\n"
TUNNEL = "[[hole.tunnel]]\nposition = [0, -10]\nexit = [-8, 10]\nexit_heading = 90\n"


def hole_with(text):
    return Hole(*course_file.parse(HOLE + text, "test").holes[0], [])


def after(text, heading=0, power=0.7):
    play = hole_with(text)
    roll_out(play, heading, power)
    return play


def test_a_wall_banks_a_shot_round_a_corner():
    play = after("[[hole.wall]]\nstart = [-3, -13]\nend = [3, -7]", power=0.25)
    assert names(play) == ["putt", "rail"]
    assert play.ball.position.x > 5 and play.ball.position.z == approx(-11, abs=0.5)


def test_a_bumper_sends_the_ball_back_faster():
    play = hole_with("[[hole.bumper]]\nposition = [0, -10]")
    play.shoot(0, 0.5)
    while "boing" not in names(play):
        before = play.ball.velocity.z
        play.step()
    assert play.ball.velocity.z == approx(-1.25 * before, rel=0.02)


def test_sand_slows_the_ball_and_it_can_be_played_out():
    play = after("[[hole.sand]]\n" + RIVER, power=0.6)
    assert -6 < play.ball.position.z < -1 < after("", power=0.6).ball.position.z
    roll_out(play, 0, 1)
    assert play.ball.position.z > 5 and names(play).count("sand") == 1


def test_water_costs_a_stroke_and_the_shot_is_played_again():
    play = after("[[hole.water]]\n" + RIVER, power=0.1)
    lie = play.ball.position
    roll_out(play, 0, 1)
    assert (play.state.strokes, play.ball.position, play.ball.height, play.can_shoot) == (3, lie, 0, True)
    assert names(play).count("splash") == 1 and play.state.message.startswith("Splash!")


def test_an_island_in_the_water_is_dry():
    moat = "corners = [[-9, -22], [-9, 0], [9, 0], [9, -22]]\nislands = [[[-4, -19], [-4, -8], [4, -8], [4, -19]]]"
    assert [after("[[hole.water]]\n" + moat, power=p).state.strokes for p in (0.1, 0.5)] == [1, 2]


def test_a_resting_ball_that_is_pushed_into_water_comes_back_for_free():
    play = hole_with(
        "[[hole.water]]\n" + RIVER + "[[hole.sweeper]]\nposition = [0, -10]\nheading = 0\nperiod = 9"
    )
    play.ball.position, play.state.strokes = Vec(0, -7), 1
    advance(play, 4)
    assert "splash" in names(play)
    assert (play.state.strokes, play.ball.position, play.can_shoot) == (1, (0, -15), True)


def test_a_tunnel_works_both_ways():
    play = after(TUNNEL, power=0.4)
    assert play.ball.position.x > -4 and play.ball.position.z == approx(10)
    roll_out(play, 270, 0.5)
    assert play.ball.position.x == approx(0) and play.ball.position.z < -12
    assert names(play).count("tunnel") == 2 and play.state.strokes == 2


def test_a_turn_ends_between_tunnels_that_feed_each_other():
    loop = "[[hole.tunnel]]\nposition = [0, -10]\nexit = [0, -13]"
    play = hole_with(loop)
    play.ball.position = Vec(0, -11.5)
    assert 5 < roll_out(play, 0, 1) <= 10
    assert play.can_shoot and names(play).count("tunnel") > 5


def test_a_windmill_lets_the_ball_through_only_between_its_sails():
    through = []
    for tenth in range(20):  # one sail follows another in two seconds
        play = hole_with("[[hole.windmill]]\nposition = [0, -8]")
        play.state.time = tenth / 10
        roll_out(play, 0, 0.6)
        through.append(play.ball.position.z > -6)
        assert through[-1] or "bonk" in names(play)
    assert 8 <= sum(through) <= 15
    assert after("[[hole.windmill]]\nposition = [2.4, -8]").ball.position.z < -9  # its side is solid


def test_a_slope_bends_a_shot_downhill_and_gives_back_a_weak_one():
    assert after("[[hole.slope]]\nposition = [0, -6]\nheading = 90\nwidth = 14").ball.position.x < -1
    play = after("[[hole.slope]]\nposition = [0, -9]\nheight = 2", power=0.15)
    assert play.ball.position.z < -13 and play.ball.height == 0


def test_a_ball_wedged_on_a_slope_ends_its_turn_soon():
    play = hole_with("[[hole.slope]]\nposition = [0, -23]\nwidth = 20\nheight = 2")
    play.ball.position = Vec(0, -22)
    assert roll_out(play, 180, 0.02) < 6 and play.ball.height > 0.5


def test_a_hill_turns_the_ball_aside_and_a_crater_keeps_it():
    assert after("[[hole.hill]]\nposition = [1, -8]", power=0.4).ball.position.x < -1
    play = after("[[hole.hill]]\nposition = [0, -6]\ncrater = 4\nheight = 1.5", power=0.3)
    assert (play.ball.position - Vec(0, -6)).length < 1.5


@pytest.mark.parametrize(
    "in_the_way",
    [
        "[[hole.water]]\n" + RIVER,
        "[[hole.sand]]\n" + RIVER,
        "[[hole.wall]]\nstart = [-11, -4]\nend = [11, -4]",
        "[[hole.bumper]]\nposition = [0, -4]",
        "[[hole.sweeper]]\nposition = [0, -3]\ntravel = 0",
        "[[hole.tunnel]]\nposition = [0, -4]\nexit = [8, -20]",
    ],
    ids=lambda text: text.split("]")[0][7:],
)
def test_a_jump_flies_over(in_the_way):
    flown = after(JUMP + in_the_way)
    assert flown.ball.position == after(JUMP).ball.position and flown.ball.position.z > 5
    assert flown.state.strokes == 1 and after(in_the_way).ball.position.z < 0


def test_a_ball_that_lands_on_something_hops_off_it():
    play = hole_with(JUMP + "[[hole.bumper]]\nposition = [0.1, 1]\nradius = 4")
    play.shoot(0, 0.6)
    while play.state.rolling:
        play.step()
        assert (play.ball.position - play.ball.was_at).length < 0.3  # it is never flung to the side
    assert "rail" in names(play) and play.ball.height == 0 and play.is_clear(play.ball.position)


def test_a_weak_jump_falls_short_and_a_flight_is_a_parabola():
    assert after(JUMP + "[[hole.water]]\n" + RIVER, power=0.28).state.strokes == 2
    play = hole_with(JUMP)
    play.shoot(0, 1)
    heights = [(play.step(), play.ball.height)[1] for _ in range(150)]
    top = heights.index(max(heights))
    assert heights[top] > 4
    assert (heights[top - 1] - 2 * heights[top] + heights[top + 1]) / STEP**2 == approx(-26)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[hole.sand]]\ncorners = [[0, 0], [1, 1]]", 'hole 1, sand 1: "corners" crosses or touches itself'),
        ("fairway = [[0, 0], [9, 9], [9, 0], [0, 9]]", 'hole 1: "fairway" crosses or touches itself'),
        ("islands = [[[5, 0], [5, 9], [30, 0]]]", "hole 1: an island overlaps"),
        ("[[hole.water]]\ncorners = [[-5, -20], [0, -9], [5, -20]]", "hole 1: the tee is inside an obstacle"),
        ("[[hole.hill]]\nposition = [9, 21]", "hole 1: the cup is under an obstacle"),
        (TUNNEL.replace("-8", "-80"), "hole 1: the tunnel's end at [-80, 10] is off the fairway"),
        (TUNNEL.replace("-8, 10", "0, -9"), "hole 1: the tunnel's end at [0, -10] overlaps"),
        ("[[hole.wall]]\nstart = [0, 0]", 'hole 1, wall 1: "end" is missing'),
    ],
)
def test_faults_name_the_place(text, message):
    with pytest.raises(LevelError) as error:
        hole_with(text)
    assert str(error.value).startswith(message)
