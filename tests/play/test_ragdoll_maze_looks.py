"""The maze's camera, worlds and acting, measured in a real window's pictures."""

import itertools

import numpy as np
from PIL import ImageChops

from common.folders import PACK
from common.kinematics import Vec
from ragdoll_maze.entities.pit import Pit
from ragdoll_maze.entities.wall import Wall
from ragdoll_maze.levels import generator
from tests.mods import write_mod

SMALL = ("--size", "640x360", "--quality", "low")
WORLDS = ("castle", "hedge", "ice", "crypt")
ROOM = [
    "###########",
    "#.....#####",
    "#.....#####",
    "#S.OO.~~~.#",
    "#..OO.~~~.#",
    "#.>>>.....#",
    "#########G#",
]


def open_maze(window, home, name, *lines):
    path = home / f"{name}.txt"
    path.write_text("\n".join(lines))
    window.do(lambda p: p.open(path))


def put(window, cell, offset=Vec(0, 0)):  # noqa: B008
    window.do(
        lambda p: (p.rules.restart(), setattr(p.rules.doll, "position", p.rules.maze.middle(cell) + offset))
    )
    window.frames()


def pixels_of_the_doll(window):
    """Where the picture changes when the ragdoll is hidden. Time must be paused."""
    shown = window.picture()
    window.do(lambda p: p.game.doll.leaning.stash())
    hidden = window.picture()
    window.do(lambda p: p.game.doll.leaning.unstash())
    return ImageChops.difference(shown, hidden).convert("L").point(lambda level: 255 * (level > 3))


def test_the_ragdoll_is_large_and_clear_of_walls_and_each_world_reads_in_grey(play, home):
    window = play("ragdoll_maze", *SMALL)
    window.do(lambda p: p.set("reduced_motion", True))  # so that the camera is in place at once
    for world in WORLDS:
        open_maze(window, home, world, f"world: {world}", *ROOM)
        window.key("v")
        assert window.ask(lambda p: p.game.world.name) == world
        grey = np.array(window.picture().convert("L"))
        places = {"wall": (8, 1.5, 0.9), "floor": (3, 1.6, 0), "ice": (7, 3.4, 0), "pit": (3.5, 3.3, -1.7)}
        levels = {}
        for name, (column, row, height) in places.items():
            x, y = window.on_screen(lambda p: p.rules.maze.middle((column, row)).at_height(height))
            levels[name] = np.median(
                grey[round(y / 2) - 5 : round(y / 2) + 5, round(x / 2) - 12 : round(x / 2) + 12]
            )
        x, y = window.on_screen(lambda p: p.rules.maze.middle((3, 5)).at_height(0.05))
        belt = grey[round(y / 2) - 6 : round(y / 2), round(x / 2) - 20 : round(x / 2) + 20]
        steps = itertools.pairwise(levels[name] for name in ("pit", "floor", "wall", "ice"))
        assert all(lighter - darker > 35 for darker, lighter in steps), (world, levels)
        assert np.ptp(belt) > 120, world

        window.click_on("Close up (V)")
        put(window, (5, 5), Vec(0, -0.33))  # as close behind a wall as it can be
        window.do(lambda p: setattr(p, "paused", True))
        seen = np.count_nonzero(pixels_of_the_doll(window))
        window.do(lambda p: p.game.scenery.stash())
        assert seen > 0.85 * np.count_nonzero(pixels_of_the_doll(window)), world
        window.do(lambda p: (p.game.scenery.unstash(), p.resume()))

    for width, height in [(270, 480), (480, 360), (840, 360), (640, 360)]:
        window.resize(width, height)
        for cell, large in (((1, 1), True), ((9, 5), False)):
            window.do(lambda p: (p.resume(), setattr(p.settings, "large_text", large)))
            put(window, cell)
            free = window.ask(lambda p: p.hud.free)
            window.do(lambda p: (setattr(p, "paused", True), p.hud.stash()))
            left, top, right, bottom = pixels_of_the_doll(window).getbbox()
            window.do(lambda p: p.hud.unstash())
            assert bottom - top >= height / 10 and 0 < left < right < width
            assert free[0] < (top + bottom) / 2 * 720 / height < free[1]

    window.do(lambda p: (p.open(p.info.find_level("last-rites")), setattr(p, "paused", True)))  # the largest
    _, top, _, bottom = pixels_of_the_doll(window).getbbox()
    assert bottom - top >= 360 / 10
    for cell in ((1, 1), (15, 1), (1, 7), (15, 7)):
        x, y = window.on_screen(lambda p: p.rules.maze.middle(cell).at_height(0))
        assert 0 < x < 1280 and 0 < y < 720


def test_acting_hats_a_drag_the_flat_map_and_a_modded_wall(play, home):
    window = play("ragdoll_maze", *SMALL)
    open_maze(window, home, "stage", "#########", "#OS..~~.#", "#.#####.#", "#.#.W..G#", "#########")

    def mood(name):
        return lambda p: p.game.acting.mood == name

    window.hold("d", mood("scared"))
    assert window.ask(lambda p: p.rules.state.spot.way)
    put(window, (1, 2))
    window.hold("w", lambda p: p.game.doll.leaning.y < -1)  # down the pit
    window.wait(mood("dizzy"))
    put(window, (2, 1), Vec(0, -0.3))
    window.hold("w", mood("wince"))
    assert window.ask(lambda p: p.game.doll.leaning.scale_z) < 0.7
    put(window, (3, 3))
    assert window.ask(mood("scared"))
    put(window, (7, 3))
    window.wait(mood("happy"))
    window.wait(mood("dizzy"))  # the backflip has gone wrong
    assert window.on_screen(lambda p: p.game.doll.position)[0] / 2 < window.ask(
        lambda p: p.hud.dialog.pixel_x
    )
    window.do(lambda p: p.set("reduced_motion", True))
    assert window.ask(lambda p: (p.game.acting.mood, p.game.acting.weight < 0.01)) == ["happy", True]
    window.do(lambda p: (p.set("reduced_motion", False), p.set("maze_hat", "Crown")))
    assert window.ask(lambda p: p.game.acting.hat_name) == "Crown"
    classic = PACK / "ragdoll_maze/mazes/classic.txt"
    assert window.ask(lambda p: [p.game.stars(classic, time) for time in (9, 12, 20, 99)]) == [3, 2, 1, 0]

    assert window.ask(lambda p: p.game.stars(classic.with_stem("endless"), 1)) is None

    open_maze(window, home, "hall", "#" * 20, "#........S........G#", "#" * 20)
    x, y = window.on_screen(lambda p: p.rules.maze.middle((5, 1)).at_height(0.2))
    floor = window.picture().convert("L").getpixel((x / 2, y / 2))
    window.do(lambda p: p.rules.add(Pit(cell=(5, 1))))
    assert window.picture().convert("L").getpixel((x / 2, y / 2)) < floor - 10  # a mod has added a pit
    x, y = window.on_screen(lambda p: p.rules.doll.position.at_height(0.56))
    window.move(x, y)
    window.press()
    window.move(x + 70, y)
    window.frames(70)
    assert window.ask(lambda p: (p.rules.state.spot.cell, p.rules.doll.velocity.length < 0.2)) == [
        [10, 1],
        True,
    ]
    window.move(x + 300, y)
    window.wait(lambda p: p.rules.state.won)  # the camera came along
    window.release()

    open_maze(window, home, "large", "world: ice", generator.draw(61, 41, 1, 1))
    assert window.ask(lambda p: len(p.game.scenery.chunks)) < 20
    window.click_on("Map (V)")
    for corner in ((0, 0), (60, 40)):
        x, y = window.on_screen(lambda p: p.rules.maze.middle(corner).at_height(0))
        assert 0 < x < 1280 and 0 < y < 720
    assert window.ask(lambda p: (p.game.viewpoint.flat_map.visible, p.game.scenery.visible)) == [True, False]
    window.key("v")
    assert window.ask(lambda p: (p.game.viewpoint.flat_map.visible, p.game.scenery.visible)) == [False, True]

    wall = home / "tall/ragdoll_maze/entities/wall.py"
    wall.parent.mkdir(parents=True)
    source = (PACK / "ragdoll_maze/entities/wall.py").read_text("utf-8")
    wall.write_text(source.replace("#627da6", "#ff2020").replace("HEIGHT = 0.95", "HEIGHT = 2"))
    window = play("ragdoll_maze", "01-lock-and-key", "--mod", home / "tall", *SMALL)
    x, y = window.on_screen(lambda p: p.rules.maze.middle((3, 6)).at_height(2))
    red, green, _ = window.picture().getpixel((x / 2, y / 2))
    assert red > 2 * green and window.ask(lambda p: p.game.view.pitch) > 70


def test_at_low_quality_a_mods_tile_has_a_shadow_and_an_added_wall_suits_the_world(play, home):
    statue = """
from ursina import Entity
from ragdoll_maze.maze import Tile
class Statue(Tile):
    characters = "X"
    def look(self):
        return Entity(model="cube", y=1.5)
"""
    mod = write_mod(home / "statue", {"ragdoll_maze/entities/statue.py": statue})
    window = play("ragdoll_maze", "01-lock-and-key", "--mod", mod, *SMALL)
    assert not window.ask(lambda p: p.game.stage.shadows.on)
    assert window.ask(lambda p: list(p.game.stage.shadows.step[0])) == [0, 0]  # stray bytes could be a NaN
    window.do(lambda p: p.set("reduced_motion", True))
    open_maze(window, home, "lawn", "world: hedge", "#" * 9, "#S......#", "#.......#", "#..X...G#", "#" * 9)
    shadowed = window.picture()
    window.do(lambda p: p.game.stage.shadows.switch_off())
    x, y = window.on_screen(lambda p: p.rules.maze.middle((3, 3)).at_height(0))
    floor = (x / 2 + 20, y / 2 - 45, x / 2 + 70, y / 2)  # away from the moon
    lighter = ImageChops.subtract(window.picture(), shadowed).crop(floor).convert("L")
    assert np.count_nonzero(np.array(lighter) > 6) > 200

    window.do(lambda p: p.rules.add(Wall(cell=(6, 2))))
    x, y = window.on_screen(lambda p: p.rules.maze.middle((6, 2)).at_height(0.9))
    red, green, blue = np.median(window.picture().crop((x / 2 - 9, y / 2 - 6, x / 2 + 9, y / 2 + 6)), (0, 1))
    assert green > max(red, blue) + 20
