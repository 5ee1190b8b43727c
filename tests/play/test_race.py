"""A race for two in a real window, by keys, gamepads and the pointer."""

import numpy as np

from tests.play.pad import Devices, Pad

HALL = "###########\n#K.S.....G#\n#.........#\n###########"


def xs(window):
    return window.ask(lambda p: [round(run.doll.position.x, 1) for run in p.rules.runs])


def skip_countdown(window):
    window.do(lambda p: p.step(500))


def test_a_race_by_keys_pads_and_pointer(play, tmp_path, home):
    (level := tmp_path / "hall.txt").write_text(HALL)
    window = play("ragdoll_maze", level, "--size", "640x360", "--quality", "low", draw_every=50)
    window.go("Play", "Two players")
    assert {"3", "Duck", "Viking", "W A S D · Space to barge"} <= window.labels().keys()
    skip_countdown(window)

    # Each has their own keys on the keyboard, and their own key in the maze.
    start = xs(window)
    window.hold("a", lambda p: p.rules.runs[0].state.spot.bag)
    assert xs(window)[1] == start[1] and "Bag: ●" in window.labels()
    keys_seen = window.ask(
        lambda p: [one.scenery.looks[1, 1].look.visible for one in p.game.viewpoints],
    )
    assert keys_seen == [False, True]
    window.hold("Left", lambda p: p.rules.runs[1].doll.position.x < p.rules.runs[0].doll.position.x + 1.7)
    window.key("Return")
    window.frames(10)
    assert window.ask(lambda p: [racer.is_down(p.rules.time) for racer in p.rules.racers]) == [True, False]

    # Each half shows its own maze, and only that.
    def halves():
        return np.hsplit(np.asarray(window.picture(), float)[120:300], 2)

    window.key("p")
    before = halves()
    window.do(lambda p: p.game.viewpoints[1].scenery.setY(99))
    changes = [abs(one - other).mean() for one, other in zip(before, halves(), strict=True)]
    assert changes[0] < 1 and changes[1] > 10
    window.do(lambda p: p.game.viewpoints[1].scenery.setY(0))
    window.key("p")

    window.hold("Right", lambda p: p.rules.runs[1].doll.position.x > 0)
    window.do(
        lambda p: (p.rules.tilt(1, p.rules.runs[1].doll.velocity * 9), p.step(60), p.rules.runs[1].win())
    )
    window.do(lambda p: p.step(200))
    assert {"Viking wins!", "Duck  0 : 1  Viking"} <= window.labels().keys()
    assert window.ask(lambda p: p.saved.contents.best) == {} and not (home / "ghosts").exists()

    # One pad is the Duck's, and a second is the Viking's.
    pad = Pad(window)
    pad.tap("face_a")  # Rematch
    assert {"3", "Viking  ★ 1", "Gamepad 1 · A to barge"} <= window.labels().keys()
    skip_countdown(window)
    start = xs(window)
    pad.set(20, left_x=1)
    duck, viking = xs(window)
    assert duck > start[0] + 0.5 and viking == start[1]
    pad.set(0, left_x=0)

    def plug_in_second(p):
        pads = [p.app.pad.devices, Devices()]
        pads[1].state = {"dpad_left": 1, "face_a": 1}
        pads[0].getDevices = lambda kind: pads

    window.do(plug_in_second)
    window.frames(20)
    assert xs(window)[0] > duck and xs(window)[1] < viking - 0.5
    assert window.ask(lambda p: [racer.lunged_at > 0 for racer in p.rules.racers]) == [False, True]
    window.do(lambda p: setattr(p.app.pad, "devices", Devices()))

    # The pointer drags the ragdoll whose half it is in.
    window.do(lambda p: (p.restart(), p.step(500)))
    window.frames(30)
    start = xs(window)
    x, y = window.ask(lambda p: p.game.views[1].to_screen(p.rules.runs[1].doll.position.at_height(0.5)))
    window.move(x + 640, y)
    window.press()
    window.move(x + 800, y)
    window.frames(15)
    window.release()
    assert xs(window)[0] == start[0] and xs(window)[1] > start[1] + 0.5

    # The lab opens, the tally outlasts the maze, Endless keeps its place, and one player gets the window back.
    window.do(
        lambda p: (p.set_lab(True), p.open(p.info.find_level("endless")), p.rules.runs[0].win(), p.step(600))
    )
    window.frames()
    window.do(lambda p: p.set_lab(False))
    assert "Duck  1 : 1  Viking" in window.labels()
    window.choose("Next maze")
    window.go("Play", "One player")
    assert "Maze 2 · Seed 1" in window.labels()
    assert np.asarray(window.picture(), float)[120:300].std() > 15 and not window.ask(lambda p: p.fault)
