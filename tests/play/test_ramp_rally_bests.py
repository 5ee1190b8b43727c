"""Each hole's best, single holes and knocks, with real input."""

import json

from tests.play.test_ramp_rally import aim
from tests.play.test_ramp_rally_modes import GREEN, SMALL, menu_by_pointer

THINGS = """crate = [{position = [0, -14.5], strength = 1}]
belt = [{position = [6, 0]}]
fan = [{position = [-6, 0]}]
ice = [{corners = [[-2, 5], [2, 5], [0, 9]]}]
"""
SINK, MISS = (0, 0.08), (180, 0.04)


def putt(window, *shots):
    for shot in shots:
        window.wait(lambda p: p.rules.can_shoot)
        aim(window, *shot)
        window.release()
        window.wait(lambda p: not any(hole.state.rolling for hole in p.rules.holes))


def test_a_hole_that_has_been_reached_is_played_for_its_best_and_balls_knock(play, tmp_path):
    (tmp_path / "three.toml").write_text(GREEN * 2 + THINGS + GREEN)
    window = play("ramp_rally", tmp_path / "three.toml", *SMALL)
    window.do(lambda p: setattr(p.settings, "reduced_motion", True))  # so that there are no films
    window.click_on("Tee Off")
    putt(window, MISS, (0, 0.11))
    window.wait(lambda p: p.rules.number == 2)
    menu_by_pointer(window, "Holes", "3  Tap-in")
    assert {"Par 2 · Best 2", "Reach this hole in a round first"} <= set(window.labels())
    window.click_on("1  Tap-in")
    assert "Tap-in · Best 2" in window.labels() and "Undo" not in window.labels()
    putt(window, SINK)
    assert "★ New best for this hole: 1 stroke" in window.labels()

    window.key("n")
    window.do(lambda p: setattr(p.settings, "reduced_motion", False))
    window.key("x")

    def poses(p):
        looks = {type(look.thing).__name__.lower(): look.look for look in p.game.scenery.looks.values()}
        return looks["belt"].rows[1].z, looks["fan"].wheel.rotation_z

    assert all(one != other for one, other in zip(window.ask(poses), window.ask(poses), strict=True))
    window.do(lambda p: setattr(p.settings, "reduced_motion", True))
    assert window.ask(poses) == window.ask(poses)
    putt(window, (180, 0.1))
    assert window.ask(lambda p: (p.rules.single, len(p.rules.hole.find("wreck")), p.fault)) == [2, 1, None]
    window.key("n")  # the third has not been reached
    assert window.ask(lambda p: p.rules.single) == 1
    window.key("p")
    window.key("p")
    putt(window, SINK)
    assert "Paused, helped or changed on the way, so it sets no record" in window.labels()

    menu_by_pointer(window, "Players", "Balls knock each other", "2 players")
    window.click_on("Tee Off")
    putt(window, MISS, (180, 0.15))
    assert window.ask(lambda p: p.rules.holes[0].ball.position.z) < -15
    saved = json.loads(window.ask(lambda p: p.game.session.saved.path.read_text()))
    name = window.ask(lambda p: p.game.session.level_name)
    assert saved["settings"]["golf_knocks"] and saved["format"] == 1
    assert saved["best"] == {"ramp-rally holes": {f"{name} 1": 1, f"{name} to go": 2}}
    window.do(lambda p: p.game.session.saved.record("ramp-rally", name, 9))  # as release 0.4.0 kept a round
    assert window.ask(lambda p: p.game.bests.reached) == 3
