"""The puzzle tiles, stepping back and the dark, with real input in one window."""

from tests.play.pad import Pad
from tests.play.test_ragdoll_maze_campaign import color_at
from tests.play.test_sizes import check_layout

PUZZLE = """
##############
#......#######
#S.&...###F###
#...._.#######
#I############
#$4:U#.Z/..G.#
##############
"""


def crate(p):
    return p.rules.board.piece((3, 2))[0]


def test_a_dark_puzzle_with_each_way_to_push_and_to_step_back(play, home):
    (home / "mine.txt").write_text(PUZZLE)
    window = play("ragdoll_maze", home / "mine.txt", "--size", "640x360", draw_every=20)
    window.wait(lambda p: p.hud.targets)
    assert "Plates 0/1 · Coins 0/1" in window.labels() and "Step back (U)" not in window.labels()
    near, far = (
        sum(color_at(window, lambda p, x=x: p.rules.maze.middle((x, 0)).at_height(1))) for x in (2, 7)
    )
    assert near > 150 and far < 40

    window.hold("d", lambda p: p.rules.state.pushes == 3)
    window.wait(lambda p: p.hud.stuck.shown and not p.rules.state.glide)
    assert window.ask(lambda p: abs(p.game.scenery.looks[3, 2].x - p.rules.maze.middle((6, 2)).x)) < 0.01
    check_layout(window, 640, 360, "wedged")
    window.key("u")
    assert window.ask(crate) == [5, 2] and "There is no way out from here." not in window.labels()
    Pad(window).tap("face_b")
    assert window.ask(crate) == [4, 2]
    window.click_on("Step back (U)")
    assert window.ask(lambda p: (crate(p), p.rules.on_record)) == [[3, 2], True]

    window.move(*window.middle_of("▶"))
    window.press()
    window.wait(lambda p: p.rules.state.glide)
    window.release()
    window.wait(lambda p: not p.rules.state.glide)
    window.move(*window.on_screen(lambda p: p.rules.doll.position.at_height(0.56)))
    window.press()
    window.move(*window.on_screen(lambda p: p.rules.maze.middle((4, 2)).at_height(0.56)))
    window.wait(lambda p: crate(p) == (5, 2))
    window.release()

    for key, cell in (("w", (4, 1)), ("d", (5, 1)), ("s", (5, 2)), ("a", (1, 2)), ("s", (1, 5))):
        window.hold(key, lambda p, cell=cell: p.rules.state.spot.cell == cell)
    window.hold("d", lambda p: p.rules.height > 1)
    assert any(text.startswith("Plates 1/1 · Coins 1/1 · Door shuts in") for text in window.labels())
    assert window.ask(lambda p: p.game.doll.leaning.y) > 1
    window.hold("d", lambda p: p.rules.state.won)
    assert any("medal" in text for text in window.labels())
