"""Level files of any size."""

import math
import os
from pathlib import Path

from ragdoll_maze.levels.generator import draw
from tests.drop_dummy import machines


def saved(name, text):
    path = Path(os.environ["TUMBLE_PACK_HOME"], name)
    path.write_text(text, "utf-8")
    return path


def maze(cells):
    """It starts in the middle, where the maze fills the window."""
    side = round(math.sqrt(cells)) | 1
    rows = [list(row) for row in draw(side, side, seed=1, number=0).splitlines()[1:]]
    rows[1][1], rows[side // 2 | 1][side // 2 | 1] = " ", "S"
    return saved(f"maze-{side}.txt", "\n".join(map("".join, rows)))


def course(bumpers):
    """One hole, with a lane left open down its middle."""
    text = "[[hole]]\npar = 4\ntee = [0, -18]\ncup = [0, 0]\n"
    for n in range(bumpers):
        x, z = (-1) ** n * (2 + n // 2 % 5 * 1.5), -17 + n // 10 * 1.6
        text += f"[[hole.bumper]]\nposition = [{x}, {z}]\nradius = 0.4\n"
    return saved(f"course-{bumpers}.toml", text)


def scene(ragdolls):
    text = ""
    for n in range(ragdolls):
        position = [(n % 5 - 2) * 3.4, 3.2 + n // 25 * 3.6, (n // 5 % 5 - 2) * 3.4]
        text += (
            f"[[ragdoll]]\nposition = {position}\nrotation = {[n * 67 % 360, n * 131 % 360, n * 29 % 360]}\n"
        )
    return saved(f"scene-{ragdolls}.toml", text)


def hundred_links(kind):
    """Five bridges of hinges, or ten swinging chains of another kind."""
    if kind == "hinge":
        rows = [machines.bridge(planks=19, z=4.5 * n - 9, name=f"plank {n}") for n in range(5)]
    else:
        rows = [machines.chain([1] * 10, kind, z=n - 4.5, name=f"bead {n}") for n in range(10)]
    return saved(f"{kind}s.toml", "arena = 24\n[camera]\ndistance = 36\nheight = 7\n" + "".join(rows))
