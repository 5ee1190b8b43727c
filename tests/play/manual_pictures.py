"""Takes the pictures for the manual's first steps, by following them: python -m tests.play.manual_pictures"""

import os
import tempfile
from contextlib import closing

from PIL import Image

from common.folders import PACK
from tests.play.desktop import own_display
from tests.play.editing import EditorWindow

SIZE = (960, 540)  # pixels, in the manual


def take(window, name):
    window.do(lambda p: p.hide_notice())
    window.frames(45)
    picture = window.picture().resize(SIZE, Image.Resampling.LANCZOS)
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


def main():
    with own_display() as display, tempfile.TemporaryDirectory() as home:
        os.environ |= {"TUMBLE_PACK_HOME": home, "ALSOFT_DRIVERS": "null"}
        for game, follow in (("ramp_rally", golf), ("ragdoll_maze", maze), ("drop_dummy", machine)):
            options = ("--seed", 1, "--quality", "high")
            with closing(EditorWindow(display, game, *options, draw_every=60)) as window:
                follow(window)


if __name__ == "__main__":
    main()
