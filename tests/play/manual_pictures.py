"""Takes the manual's pictures, by following its steps: python -m tests.play.manual_pictures [NAME…]

A name is that of a function in STEPS, such as `practice`. With no name, every picture is taken.
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from common.folders import PACK
from tests.play.desktop import own_display
from tests.play.editing import EditorWindow
from tests.play.test_drop_dummy_links import choose, drag, hub, place, rim
from tests.play.test_ramp_rally import aim

SIZE = (960, 540)  # pixels, in the manual
TILES = """world: hedge

###############
#S K  D  $  G #
#             #
# ~~ >>  P O P#
#             #
# &  _  I  5 Z#
#             #
# :  U #W#   F#
###############
"""
TILE_NAMES = {
    "K": "Key",
    "D": "Door",
    "$": "Coin",
    "G": "Gate",
    "~": "Ice",
    ">": "Belt",
    "P": "Portal",
    "O": "Pit",
    "&": "Crate",
    "_": "Plate",
    "I": "Bars",
    "5": "Timer",
    "Z": "Timed door",
    ":": "Crumbling floor",
    "U": "Springboard",
    "W": "Spook",
    "F": "Chaser",
}


def take(window, name, captions=()):
    """Each caption is a pair: some words, and the place in the window to write them."""
    window.do(lambda p: p.hide_notice())
    window.frames(45)
    picture = window.picture().resize(SIZE, Image.Resampling.LANCZOS)
    for words, at in captions:
        middle, font = [one * SIZE[1] / 720 for one in at], ImageFont.load_default(19)
        ImageDraw.Draw(picture).text(middle, words, "white", font, "mt", stroke_width=3, stroke_fill="black")
    picture.save(PACK / f"docs/pictures/{name}.webp", quality=78)


def golf(window):
    window.key("Escape")
    take(window, "menu")
    window.click_on("Play")
    take(window, "menu-play")
    window.do(lambda p: p.open(p.info.find_level("garden")))
    window.click_on("Tee Off")
    window.key("x")  # any key skips the flight over the hole
    window.frames(60)
    ball, cup = (
        window.on_screen(lambda p: p.rules.hole.ball.position.at_height(0.5)),
        window.on_screen(lambda p: p.rules.hole.layout.cup.at_height(0)),
    )
    window.move(*ball)
    window.press()
    window.move(*(at + (at - to) * 0.17 for at, to in zip(ball, cup, strict=True)))
    take(window, "golf-aim")
    window.release()

    window.go("Make")
    take(window, "menu-make")
    window.click_on("New course")
    window.pick("Fairway")
    window.drag((-14, 0, -6), (-2, 0, -6), (4, 0, 3), (13, 0, 6))
    window.advice()
    take(window, "hole-1")
    window.pick("Water")
    window.drag((-4, 0, -4.5), (-4, 0, -3), (-1, 0, -1), (0, 0, -3), (-2, 0, -5), (-3.8, 0, -4.6))
    window.pick("Bumper")
    window.tap((13, 0, 6))
    window.advice()
    take(window, "hole-fault")
    window.drag((13, 0.5, 6), (6, 0.5, 2.5))
    window.advice()
    take(window, "hole-2")


def maze(window):
    window.do(lambda p: p.open(p.info.find_level("stepping-stones")))
    take(window, "maze-puzzle")
    window.go("Make")
    window.click_on("New maze")
    window.click_on("Line")
    for ends in (((4, 1), (4, 7)), ((9, 9), (9, 3)), ((11, 6), (13, 6)), ((10, 6), (10, 6))):
        window.drag(*window.ask(lambda p: [p.editor.picture.maze.middle(cell).at_height(0) for cell in ends]))
    window.advice()
    take(window, "maze-1")
    window.click_on("Brush")
    for name, cell, height in (("Door ▲", (11, 6), 0.9), ("Key ▲", (2, 8), 0)):
        window.pick(name)
        window.tap(window.ask(lambda p: p.editor.picture.maze.middle(cell).at_height(height)))
    window.advice()
    take(window, "maze-2")


def machine(window):
    window.frames(120)
    window.click_on("Things")
    take(window, "dummy-drawer")
    window.go("Make")
    window.click_on("New scene")
    window.pick("Domino")
    window.drag((-1, 0, 0), (3, 0, 0), (6, 0, 2))
    window.pick("Box")
    window.tap((-6, 0, 0))
    window.pick("Ball")
    window.tap((-6, 1.2, 0))
    window.advice()
    take(window, "machine-1")
    window.drag(window.handle("arrow"), (-1.5, 1.8, 0))
    window.advice()
    take(window, "machine-2")
    window.do(lambda p: (p.open(p.info.find_level(None)), p.open_page("Learn", "Lessons")))
    take(window, "lesson-list")


def friends(window):
    window.do(lambda p: (p.open(p.info.find_level("garden")), p.open_page("Play", "Players", "3 players")))
    window.click_on("Tee Off")
    window.key("x")
    for heading, power in ((70, 0.25), (80, 0.15)):
        window.frames(60)
        aim(window, heading, power)
        window.release()
        window.do(lambda p: p.step(900))
    window.frames(60)
    take(window, "golf-friends")


def practice(window):
    window.do(lambda p: p.open(p.info.find_level("garden")))
    window.do(lambda p: p.open_page("Play", "Practice", "9  Leap of Faith"))
    window.frames(30)
    aim(window, 83, 0.7)
    take(window, "golf-practice")
    window.release()


def settings(window):
    window.go("Settings")
    take(window, "settings")


def tiles(window):
    path = Path(window.folder.name, "things.txt")
    path.write_text(TILES, "utf-8")
    window.do(lambda p: p.open(path))
    window.frames(120)
    rows, captions = TILES.splitlines()[2:], []
    for character, name in TILE_NAMES.items():
        cell = next((row.index(character), number) for number, row in enumerate(rows) if character in row)
        x, y = window.on_screen(lambda p: p.rules.maze.middle(cell).at_height(0))
        captions.append((name, (x, y + 26)))
    take(window, "maze-tiles", captions)


def search(window):
    window.do(lambda p: p.open_page("Learn", "Bots"))
    take(window, "bot-list")
    window.do(lambda p: p.open_page("Learn", "Algorithms", "Breadth-first"))
    window.do(lambda p: p.step(1500))
    take(window, "search")


def tools(window):
    window.do(lambda p: p.step(600))
    for actor in (2, 4):  # a ragdoll and the cube
        window.move(*window.on_screen(lambda p: p.rules.actors[actor].position()))
        window.key("h")
    window.do(lambda p: p.step(150))
    take(window, "dummy-balloons")


def car(window):
    window.do(lambda p: p.open(p.info.find_level("building-site")))
    window.frames(30)
    choose(window, "Motor")
    for number in range(1, 5):
        look = (lambda: take(window, "dummy-motor")) if number == 3 else (lambda: None)
        drag(window, rim(f"wheel {number}"), place("plank 1"), look)
        window.do(lambda p: p.step(80))
    window.click_on("Done")
    window.click(*window.on_screen(hub))
    take(window, "dummy-car")


def cannon(window):
    window.do(lambda p: p.open(p.info.find_level("human-cannonball")))
    window.frames(90)
    take(window, "dummy-cannon")


def bounce(window):
    window.go("Learn", "Lessons")
    for button in ("Bounces and energy", "To the experiment", "Play"):
        window.click_on(button)
    window.frames(200)
    window.click_on("Pause")
    take(window, "lab-first")


def lab(window):
    window.do(lambda p: p.open(p.info.find_level("bounces")))
    window.key("l")
    window.click_on("Play")
    for page in ("Measure", "Sliders"):
        window.click_on(page)
        take(window, f"lab-{page.lower()}")
    window.key("l")
    window.do(lambda p: p.open_page("Learn", "Lessons", "Make or hand out a lesson"))
    take(window, "lesson-make")


STEPS = {
    "ramp_rally": (golf, friends, practice, settings),
    "ragdoll_maze": (maze, tiles, search),
    "drop_dummy": (machine, tools, car, cannon, bounce, lab),
}


def main(names):
    games = {follow: game for game, some in STEPS.items() for follow in some}
    by_name = {follow.__name__: follow for follow in games}
    if unknown := set(names) - by_name.keys():
        sys.exit(f"Unknown: {', '.join(sorted(unknown))}. The names are {', '.join(by_name)}.")
    with own_display() as display:
        for follow in map(by_name.get, names or by_name):
            with tempfile.TemporaryDirectory() as home:
                os.environ |= {"TUMBLE_PACK_HOME": home, "ALSOFT_DRIVERS": "null"}
                options = ("--seed", 1, "--quality", "high")
                with closing(EditorWindow(display, games[follow], *options, draw_every=60)) as window:
                    follow(window)


if __name__ == "__main__":
    main(sys.argv[1:])
