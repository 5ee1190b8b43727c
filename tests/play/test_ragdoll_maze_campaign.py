"""The campaign, Endless, medals and the ghost, in a real window."""

import subprocess

import pytest

from tests.play.test_sizes import check_layout

TINY = ("--size", "480x270")


def mine(home, *rows):
    path = home / "mazes" / "mine.txt"
    path.parent.mkdir()
    path.write_text("\n".join(["Look out.", "#" * len(rows[0]), *rows, "#" * len(rows[0])]))
    return path


def color_at(window, point):
    scale = window.ask(lambda p: p.hud.window_size[1]) / 720
    return window.picture().getpixel(tuple(round(at * scale) for at in window.on_screen(point)))


def test_every_tile_by_the_keys_and_then_a_race_with_the_ghost(play, home):
    window = play("ragdoll_maze", mine(home, "#OSK~>P#PDG#"), *TINY)
    assert "Look out." in window.labels() and any("Bag: empty" in text for text in window.labels())

    def door(p):
        return p.rules.maze.middle((9, 1))._replace(z=0.47).at_height(1)

    window.key("v")
    window.wait(lambda p: p.game.camera.zoom == 1)
    assert color_at(window, door)[0] > 200
    window.hold("a", lambda p: p.rules.state.trip)
    window.wait(lambda p: not p.rules.state.trip)
    window.hold("d", lambda p: p.rules.state.spot.way)
    window.wait(lambda p: p.rules.state.spot.cell == (8, 1) and p.rules.size == 1)
    assert color_at(window, door)[0] < 200 and any("Bag: ●" in text for text in window.labels())
    assert not window.ask(lambda p: p.game.ghost.look.visible)
    window.hold("d", lambda p: p.rules.state.won)
    assert "★ New best!" in window.labels() and any("medal" in text for text in window.labels())

    window.ask(lambda p: p.open(p.level))  # so that the ghost comes from its file
    window.hold("w", lambda p: p.rules.state.elapsed)
    window.wait(lambda p: p.game.ghost.look.visible and p.game.ghost.look.x > 0)
    window.go("Play", "Medals")
    assert {"★★★ Gold", "★☆☆ Bronze", "On", window.ask(lambda p: p.game.result_text(p.game.best))} <= set(
        window.labels()
    )
    window.click_on("Ghost")
    assert "Off" in window.labels() and not window.ask(lambda p: p.game.ghost.look.visible)


def test_a_spook_catches_and_a_trap_offers_a_way_out_by_the_pointer(play, home):
    window = play("ragdoll_maze", mine(home, "#.<S..W..G#", "#####.#####"), *TINY)
    home_x = window.ask(lambda p: p.game.scenery.looks[6, 1].x)
    window.move(*window.middle_of("▶"))
    window.press()
    window.wait(lambda p: p.rules.state.trip)
    window.release()
    assert window.ask(lambda p: p.game.scenery.looks[6, 1].x) != home_x
    window.wait(lambda p: not p.rules.state.trip)
    assert "There is no way out from here." not in window.labels()
    window.move(*window.middle_of("◀"))
    window.press()
    window.wait(lambda p: p.rules.stuck)
    window.release()
    window.click_on("Start again (R)")
    assert window.ask(lambda p: p.rules.state.elapsed) == 0 and "Start again (R)" not in window.labels()


def test_the_classic_leads_on_to_the_campaign_and_the_list_shows_medals(play, home):
    (home / "ghosts").touch()  # so that no ghost can be saved
    window = play("ragdoll_maze", *TINY)
    window.ask(lambda p: (setattr(p.rules.state, "elapsed", 12), p.rules.win()))
    assert "★★☆ Silver medal · Gold in 10s" in window.labels()
    assert any(text.startswith("The ghost cannot be saved") for text in window.labels())
    window.key("r")
    window.hold("d", lambda p: p.rules.state.elapsed > 0.2)
    assert not window.ask(lambda p: p.game.ghost.look.visible)  # not here, until it is asked for
    window.ask(lambda p: (setattr(p.rules.state, "elapsed", 13), p.rules.win()))
    window.click_on("Next maze")
    assert "1 Lock and key" in window.labels()
    window.ask(lambda p: (setattr(p.rules.state, "elapsed", 300), p.rules.win()))
    window.key("Return")
    assert "2 Pocket money" in window.labels()
    assert any("Gold in 21s" in text for text in window.labels())
    window.go("Play")
    window.key("Home")
    window.frames(30)
    assert window.cards()["Classic"] == ("Best: 12.0s", 2)
    window.key("Down")
    window.frames(30)
    assert window.cards()["1 Lock and key"] == ("Best: 300.0s", 0)


def test_endless_by_the_pointer(play):
    window = play("ragdoll_maze", *TINY)
    window.ask(lambda p: p.menu.open())
    for text in ("Play", "Endless seed", "New", "4", "0", "8", "⌫", "7", "Play"):
        window.click_on(text)
    assert "Maze 1 · Seed 407" in window.labels()
    window.ask(lambda p: p.rules.win())
    window.click_on("Next maze")
    assert "Maze 2 · Seed 407" in window.labels() and window.ask(lambda p: p.game.scenery.maze.columns) == 17
    assert window.ask(lambda p: list(p.saved.contents.best["ragdoll-maze"])) == [
        "endless seed 407 maze 1 with tiles"
    ]
    window.ask(lambda p: p.rules.go_to(4))  # it brings in the key
    assert "Find the ●." in window.labels() and any("It lies this way" in text for text in window.labels())


@pytest.mark.parametrize("layout", ["us", "fr"])
def test_a_seed_can_be_typed(play, display, layout):
    subprocess.run(["setxkbmap", "-display", display, layout], check=True)
    try:
        window = play("ragdoll_maze", *TINY)
        window.go("Play", "Endless seed")
        for key in (11, 19, 38, 16, "BackSpace", 18, "KP_5"):  # by their places: 2, 0, a letter, 7 and 9
            window.key(key)
        window.send("key", "minus", "ampersand")  # in France, these are 6 and 1 without Shift
        window.key("Return")
        assert f"Maze 1 · Seed {209561 if layout == 'fr' else 2095}" in window.labels()
    finally:
        subprocess.run(["setxkbmap", "-display", display, "us"], check=True)


def test_everything_fits_and_the_hud_keeps_off_the_maze(play):
    window = play("ragdoll_maze", "06-sorting-office", *TINY)
    window.ask(lambda p: p.game.stage.hide())  # only the layout matters here, and big frames are slow
    window.do(lambda p: (p.set("reduced_motion", True), p.game.switch_map()))  # it pulls back at once

    def trap(p):
        return setattr(p.rules.doll, "position", p.rules.maze.middle((-5, -5)))

    pages = [lambda p, name=name: p.open_page("Play", name) for name in ("Endless seed", "Medals")]
    for width, height in [(360, 640), (800, 600), (1280, 720), (2560, 1080)]:
        window.resize(width, height)
        for large in (False, True):
            window.ask(
                lambda p: (setattr(p.settings, "large_text", large), p.menu.close(), p.rules.restart())
            )
            window.frames()
            top, bottom = window.ask(lambda p: p.hud.free)
            for cell in ((1, 1), (17, 1), (1, 10), (17, 10)):
                x, y = window.on_screen(lambda p: p.rules.maze.middle(cell).at_height(1))
                assert 0 < x < 720 * width / height and top < y < bottom, (width, large)
            for action in [
                lambda p: None,
                trap,
                lambda p: (p.rules.restart(), p.rules.win()),
                lambda p: p.menu.open_levels(),
                *pages,
            ]:
                window.do(action)
                window.frames(1)
                check_layout(window, width, height, (action, large, width, height))
