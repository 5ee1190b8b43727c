import itertools
import re

import pytest
from pytest import approx

from common.kinematics import Vec


def torso(p):
    return p.rules.doll.position.at_height(0.56)


WAYS = [(0, -1), (-1, 0), (0, 1), (1, 0)]  # up, left, down and right, in cells


def legs(window):
    """The straight stretches of the way out: a direction, where it ends, and the condition for being there."""
    route = window.ask(lambda p: p.rules.maze.route(p.rules.start))
    for (x, y), steps in itertools.groupby(
        itertools.pairwise(route), lambda s: (s[1][0] - s[0][0], s[1][1] - s[0][1])
    ):
        cell = list(steps)[-1][1]

        def there(p):
            left = p.rules.maze.middle(cell) - p.rules.doll.position
            return p.rules.state.won or left.dot(Vec(x, -y)) < 0.55

        yield WAYS.index((x, y)), cell, there


def check_the_win(window):
    window.wait(lambda p: p.rules.state.won)
    *_, heading, words, note, medal, again, onward, more = window.labels()
    assert (heading, note) == ("Maze cleared", "★ New best!") and "medal" in medal
    assert (again, onward, more) == ("Play again", "Next maze", "More levels")
    seconds = float(re.fullmatch(r"Your ragdoll made it out in (\d+\.\d)s\.", words)[1])
    assert seconds == approx(window.ask(lambda p: p.rules.state.elapsed), abs=0.051) and seconds > 7


def check_the_start(window):
    assert window.ask(lambda p: (p.rules.maze.cell_at(p.rules.doll.position), p.rules.state.elapsed)) == [
        [1, 1],
        0,
    ]
    assert "Maze cleared" not in window.labels()


def test_the_opening_screen(play):
    window = play("ragdoll_maze")
    texts = ["RAGDOLL MAZE", "Reach the golden gate.", "Drag the ragdoll", "or tilt with WASD / arrows."]
    assert list(window.labels()) == [*texts, "▲", "◀", "▼", "▶"]
    assert window.middle_of(texts[0])[0] < 200 and window.middle_of(texts[2])[0] > 1080
    assert window.middle_of("◀")[0] < window.middle_of("▼")[0] == approx(640, abs=1)
    assert window.ask(lambda p: p.game.view.eye) == approx((0, 15, -13), abs=0.6)
    assert (
        window.ask(lambda p: len([p.game.doll.head, p.game.doll.torso, *p.game.doll.arms, *p.game.doll.legs]))
        == 6
    )

    doll, gate = window.on_screen(torso), window.on_screen((8.7, 1.85, -5.8))
    assert doll[0] < 640 < gate[0] and doll[1] < 360 < gate[1]  # not mirrored
    picture = window.picture()
    red, green, blue = picture.getpixel(tuple(gate))
    assert red > 230 and 130 < green < 230 and blue < 110
    near, far = (picture.getpixel(tuple(window.on_screen((x, 0.95, 4.35)))) for x in (-8.7, 7.25))
    assert near[0] > near[2] and far[2] > far[0]  # a wall by the lamp is warm; one far from it is blue

    def sway(p):
        return p.game.scenery.looks[p.rules.maze.goal].look.rotation_y

    window.wait(lambda p: sway(p) > 10)
    window.wait(lambda p: sway(p) < -10)


@pytest.mark.parametrize("keys", [["w", "a", "s", "d"], ["Up", "Left", "Down", "Right"]])
def test_walking_out_by_keys(play, keys):
    window = play("ragdoll_maze", "--size", "854x480")
    for way, _, there in legs(window):
        window.xdotool("keydown", keys[way])
        window.wait(there)
        window.xdotool("keyup", keys[way])
    check_the_win(window)
    assert window.ask(lambda p: p.game.view.eye[0]) > 0.1  # the camera came along a little
    window.key("r" if "w" in keys else "Return")
    check_the_start(window)


def test_walking_out_by_dragging(play):
    window = play("ragdoll_maze", "--size", "854x480")
    window.move(640, 360)
    window.press()
    assert window.ask(lambda p: p.rules.target) is None
    window.release()
    window.move(*window.on_screen(torso))
    window.press()
    for _, end, there in legs(window):
        window.move(*window.on_screen(lambda p: p.rules.maze.middle(end).at_height(0.56)))
        window.wait(there)
    window.release()
    check_the_win(window)
    window.click_on("Play again")
    check_the_start(window)


def test_walking_out_by_the_buttons(play):
    window = play("ragdoll_maze", "--size", "854x480")
    for way, _, there in legs(window):
        window.move(*window.middle_of("▲◀▼▶"[way]))
        window.press()
        window.wait(there)
        window.release()
    check_the_win(window)
