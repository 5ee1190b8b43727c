"""Takes the pictures for docs/make from its own examples: python -m tests.play.make_pictures [PART...]"""

import os
import re
import sys
import tempfile
import textwrap
from contextlib import closing
from pathlib import Path

from common.folders import PACK
from tests.mods import write_mod
from tests.play.desktop import own_display
from tests.play.editing import EditorWindow
from tests.play.manual_pictures import take

PAGES = [page for page in (PACK / "docs/make").glob("*.md") if page.stem != "modding"]  # see test_tutorial.py
EXAMPLES = {
    name: textwrap.dedent(text).rstrip() + "\n"
    for page in PAGES
    for name, text in re.findall(r"(?s)[Ss]ave this as\s`(.*?)`.*?```\w+\n(.*?)```", page.read_text("utf-8"))
}
# Levels for the examples that come with none.
LEVELS = {
    "whirl.toml": """[[hole]]
par = 2
tee = [-10, 0]
cup = [10, 0]
fairway = [[-13, -5], [-13, 5], [13, 5], [13, -5]]
whirlpool = [{ position = [0, 0] }]
""",
    "traps.txt": "#########\n#S  H   #\n# H   H #\n#   H  G#\n#########\n",
    "statues.txt": "#########\n#S      #\n#  X X  #\n#      G#\n#########\n",
    "walkies.toml": """world = "playground"
camera = { distance = 11, pitch = 22, heading = -10, height = 0.5 }
puppy = [{ position = [-2, 0.6, 0] }]
ball = [{ position = [2, 0.6, 0] }]
""",
}
SEED = 44  # as in endless-golf.md: Endless's first hole is built round the example piece


def show(window, home, level, steps=0):
    window.do(lambda p: p.open(home / level))
    window.do(lambda p: p.step(steps))


def tee_off(window):
    if "Tee Off" in window.labels():
        window.click_on("Tee Off")
    window.key("x")  # any key skips the flight over the hole
    window.frames(200)


def golf(window, home):
    for level, name in (
        ("dogleg.toml", "course-dogleg"),
        (PACK / "docs/examples/candy/ramp_rally/courses/sweet-shop.toml", "world-candy"),
        ("whirl.toml", "mod-whirlpool"),
        (PACK / "ramp_rally/courses/endless.toml", "endless-piece"),
        ("upstairs.toml", "course-height"),
    ):
        show(window, home, level)
        tee_off(window)
        take(window, name)
    window.key("F5")
    for key in "qqf":
        window.key(key)
    window.settle()
    window.tap((-4, 2, 12))
    window.advice()
    take(window, "editor-deck")


def maze(window, home):
    for level, name in (
        ("first.txt", "level-first"),
        ("locked.txt", "maze-locked"),
        ("traps.txt", "mod-trap"),
    ):
        show(window, home, level)
        window.frames(60)
        take(window, name)


def statue(window, home):
    show(window, home, "statues.txt")
    take(window, "mod-statue")


def dummy(window, home):
    for level, steps in (("pile-up", 60), ("magnet", 120), ("links", 120)):
        show(window, home, f"{level}.toml", steps)
        take(window, f"scene-{level}")
    show(window, home, "walkies.toml")
    window.click(*window.on_screen((-2, 0.6, 0)))
    take(window, "mod-puppy")


def mods(window, home):
    window.do(lambda p: p.open_page("Make", "Mods"))
    take(window, "mods")
    window.do(lambda p: p.menu.close())
    window.frames(30)  # while it fades
    trap = EXAMPLES["ragdoll_maze/entities/trap.py"]
    write_mod(home / "mods/haunted", {"ragdoll_maze/entities/bat.py": trap.replace("Trap", "Bat")})
    window.do(
        lambda p: p.session.turn_mods([m for m in p.session.mods.listed() if m.name == "haunted"], True)
    )
    while not window.ask(lambda p: p.fault):
        pass
    take(window, "mods-clash")


# Each part's game, and the examples that its mod holds.
PARTS = {
    golf: ("ramp_rally", "candy whirlpool gateposts"),
    maze: ("ragdoll_maze", "trap"),
    statue: ("ragdoll_maze", "statue"),
    dummy: ("drop_dummy", "puppy"),
    mods: ("ragdoll_maze", "trap"),
}


def main():
    for follow, (game, stems) in PARTS.items():
        if sys.argv[1:] and follow.__name__ not in sys.argv:
            continue
        with own_display() as display, tempfile.TemporaryDirectory() as folder:
            os.environ |= {"TUMBLE_PACK_HOME": folder, "ALSOFT_DRIVERS": "null"}
            home = write_mod(Path(folder), EXAMPLES | LEVELS)
            files = {name: text for name, text in EXAMPLES.items() if Path(name).stem in stems.split()}
            mod = write_mod(home / "mods/My mod", files)
            options = ("--seed", SEED, "--quality", "high", "--mod", mod)
            with closing(EditorWindow(display, game, *options, draw_every=60)) as window:
                follow(window, home)


if __name__ == "__main__":
    main()
