"""Each game, its dialogs and the menu, played with a stand-in gamepad alone."""

import importlib
import math
import sys

import pytest

from common.input import actions, gamepad
from common.window import idle
from tests.helpers import GAMES
from tests.play.pad import Devices, Pad

SMALL = ("--size", "640x360")


def focused(p):
    return p.menu.sheet.focus


@pytest.mark.parametrize("game", GAMES)
def test_the_tables_name_real_controls_and_none_twice(game):
    table = importlib.import_module(f"{game}.actions").TABLE
    used = [name for row in actions.pad_table(table) for action in row for name in action.pad if name != "A"]
    sticks = {f"{stick} {way}" for stick in gamepad.STICKS for way in actions.WAYS}
    assert len(used) == len(set(used)) and set(used) <= {*gamepad.BUTTONS, *sticks}
    assert any(label.startswith("Left stick") for label, _ in actions.describe_pad(table))


def test_a_stick_has_a_round_dead_zone_and_a_square_one_is_no_faster_in_its_corners():
    pad = Devices()
    pad.state = {"left_x": 0.15, "left_y": -0.15, "right_trigger": 0.1}
    assert gamepad.read([pad]) == {}
    pad.state = {"left_x": 1, "left_y": -1}
    assert gamepad.read([Devices(), pad]) == pytest.approx(
        {"Left stick right": math.sqrt(0.5), "Left stick down": math.sqrt(0.5)}
    )


def test_the_maze_and_the_menu(play):
    window = play("ragdoll_maze", *SMALL)
    pad = Pad(window)
    assert window.ask(lambda p: p.notice).startswith("Gamepad ready")
    pad.set(left_x=-0.6)
    assert -0.5 < window.ask(lambda p: p.rules.push.x) < -0.2
    pad.set(left_x=-1, left_y=1, dpad_left=1)
    assert window.ask(lambda p: (p.rules.push.length, p.rules.state.elapsed > 0)) == [pytest.approx(1), True]
    pad.plug(False)
    assert window.ask(lambda p: (p.rules.push.length, p.notice)) == [0, "Gamepad unplugged"]
    pad.plug(True)
    pad.tap("face_x")
    assert window.ask(lambda p: p.rules.state.elapsed) == 0

    pad.tap("start")
    visited = [window.ask(focused)]
    pad.set(0, left_y=-1)
    visited += [window.ask(focused) for _ in range(34)]
    pad.set(left_y=0)
    assert (
        visited[0] != visited[1] == visited[22] and len(set(visited)) >= 3
    )  # one move, a wait, then repeats
    window.do(lambda p: p.menu.open(next(each for each in p.menu.sections if each.name == "Settings")))
    window.frames()
    pad.tap("dpad_down", "dpad_left")
    assert window.ask(lambda p: (p.saved.contents.settings.music, p.rules.state.elapsed)) == [70, 0]
    pad.tap("face_b", "face_b")
    assert not window.ask(lambda p: p.menu.page)

    pad.tap("back")  # the pointer, with which the stick no longer moves the ragdoll
    pad.point_at(*window.middle_of("▲"))
    assert window.ask(lambda p: p.rules.state.elapsed) == 0
    pad.set(face_a=1)
    assert window.ask(lambda p: p.rules.push) == [0, 1]


def test_golf(play):
    window = play("ramp_rally", *SMALL)
    pad = Pad(window)
    pad.tap("face_a")
    window.wait(lambda p: p.rules.can_shoot)
    assert window.ask(lambda p: p.rules.total_strokes) == 0
    turns = []
    for tilt in (0.4, -1):
        pad.set(10, left_x=tilt)
        pad.set(left_x=0)
        turns.append(window.ask(lambda p: p.game.swing.turned))
    assert 0 < turns[0] < 2 and turns[1] < -4

    for call_off in (lambda: pad.tap("face_b"), lambda: pad.plug(False)):
        pad.set(10, face_a=1)
        assert window.ask(lambda p: p.game.swing.charged_for) > 0.1
        call_off()
        pad.set(face_a=0)
        assert window.ask(lambda p: (p.rules.can_shoot, p.game.swing.charged_for)) == [True, None]
    pad.plug(True)
    pad.set(30, face_a=1)
    pad.set(face_a=0)
    assert window.ask(lambda p: p.rules.hole.state.rolling)


def test_drop_dummy(play):
    window = play("drop_dummy", *SMALL)
    pad = Pad(window)
    camera = window.ask(lambda p: p.game.camera.orbit)
    pad.set(10, right_x=1, right_trigger=1)
    pad.set(20, right_x=0, right_trigger=0)
    turned = window.ask(lambda p: p.game.camera.orbit)
    assert turned["heading"] != camera["heading"] and turned["distance"] < camera["distance"]

    pad.tap("face_y")
    assert window.ask(lambda p: p.game.has_dialog)
    pad.tap("face_b")
    assert not window.ask(lambda p: p.game.has_dialog or p.menu.page)

    def count(p):
        return len(p.rules.find("ragdoll"))

    before = window.ask(count)
    pad.tap("face_a")  # the pointer starts in the middle
    pad.point_at(*window.on_screen((-3, 0, -4)))
    pad.tap("face_a")
    assert window.ask(count) > before
    window.do(lambda p: (p.rules.drop("b", (3, 0, -4)), p.step(240)))

    def cube(p):
        return tuple(p.rules.find("cube")[-1].position)

    resting = window.ask(cube)
    pad.point_at(*window.on_screen(resting))
    pad.set(30, face_a=1, right_trigger=1)
    assert window.ask(cube)[1] > resting[1] + 1
    pad.plug(False)
    assert window.ask(lambda p: (bool(p.rules.hand), p.controls.held)) == [False, []]
    window.move(100, 100)
    assert window.ask(lambda p: p.controls.pointer) == [100, 100]


def test_a_gamepad_wakes_an_idle_window(play):
    window = play("ragdoll_maze", *SMALL, steady=False)
    Pad(window).tap("start")

    def press_b_once_asleep(p):
        p.hide_notice()
        idle.REDRAW_EVERY, idle.SETTLING_TIME = 1e9, 0.05  # so that only the gamepad can bring another frame
        devices = p.app.pad.devices
        devices.update = lambda: devices.state.update(face_b=1) if p.app.idle.slept else None
        p.base.taskMgr.add(lambda task: task.cont if p.menu.page else sys.exit(), "quit if closed")

    window.do(press_b_once_asleep)
    assert window.exit_status() == 0
