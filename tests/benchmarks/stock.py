"""The peers in stock Ursina: python -m tests.benchmarks.stock empty|libraries|imports|maze"""

import importlib
import json
import math
import sys
import time

import ursina

from common.folders import PACK

CELL = 1.45
WARM_UP, FRAMES = 5, 30


def maze(app):
    """The classic maze as Ursina's own samples would build it. It has no lamp, fog, towers or HUD."""
    from ursina.shaders import lit_with_shadows_shader

    def thing(model, color, **options):
        color = ursina.color.hex(color)
        return ursina.Entity(model=model, color=color, shader=lit_with_shadows_shader, **options)

    rows = (PACK / "ragdoll_maze/mazes/classic.txt").read_text("utf-8").splitlines()
    thing("cube", "#1b2340", y=-0.3, scale=(len(rows[0]) * CELL + 4.4, 0.6, len(rows) * CELL + 4.4))
    doll, gate = ursina.Entity(), ursina.Entity()
    for row, line in enumerate(rows):
        for column, character in enumerate(line):
            x, z = (column - len(line) // 2) * CELL, (len(rows) // 2 - row) * CELL
            if character == "#":
                thing("cube", "#627da6", position=(x, 0.475, z), scale=(CELL, 0.95, CELL))
            elif character in "SGE":
                (doll if character == "S" else gate).position = (x, 0, z)
    thing("cube", "#3f8cff", parent=doll, y=0.85, scale=(0.52, 0.58, 0.34))
    thing("sphere", "#ffd2b4", parent=doll, y=1.4, scale=0.6)
    for side in (-1, 1):
        thing("sphere", "#ffd2b4", parent=doll, x=side * 0.35, y=0.8, scale=(0.17, 0.6, 0.17))
        thing("sphere", "#2c5fd6", parent=doll, x=side * 0.14, y=0.3, scale=(0.21, 0.6, 0.21))
        thing("cube", "#ffad2b", parent=gate, x=side * 0.53, y=0.88, scale=(0.14, 1.75, 0.14))
    thing("cube", "#ffad2b", parent=gate, y=1.8, scale=(1.42, 0.18, 0.2))
    sun = ursina.DirectionalLight()
    sun.look_at(ursina.Vec3(9, -10, 4))
    sun.update_bounds()
    ursina.camera.position, ursina.camera.rotation_x = (0, 15, -13), 54.5
    ursina.camera.perspective_lens.set_min_fov(53)

    times = []
    for frame in range(WARM_UP + FRAMES):
        start = time.perf_counter()
        doll.x, gate.rotation_y = doll.x + 0.05, 13 * math.sin(frame / 30)
        app.step()
        times.append((time.perf_counter() - start) * 1000)
    return times[WARM_UP:]


def empty(app):
    """When its first frame was on the screen."""
    app.step()
    app.step()
    return time.time()


def libraries(app):
    """The same, once it has loaded the two libraries that every game needs."""
    import numpy.random  # noqa: F401
    import pydantic

    pydantic.create_model("Thing", size=(float, 1))
    return empty(app)


def imports(app):
    """The same, once it has imported the code that the maze needs for its first frame. It builds nothing."""
    for module in ("common.app.command_line", "common.screens.wiring", "ragdoll_maze.game"):
        importlib.import_module(module)
    for file in (PACK / "ragdoll_maze/entities").glob("*.py"):
        importlib.import_module(f"ragdoll_maze.entities.{file.stem}")
    return empty(app)


if __name__ == "__main__":
    app = ursina.Ursina(size=(1280, 720), development_mode=False, fullscreen=False, borderless=False)
    print(
        json.dumps(
            {"maze": maze, "empty": empty, "libraries": libraries, "imports": imports}[sys.argv[1]](app)
        )
    )
