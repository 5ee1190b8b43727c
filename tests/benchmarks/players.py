"""Scripts that play a level through its keys and its pointer, for inside.timed()."""

import itertools
import random
from functools import partial

from common.kinematics import Vec
from ragdoll_maze.rules.pilot import keys_toward
from tests.benchmarks.inside import wait

FRAMES = 300  # of a maze or a scene

WASD = {"w": Vec(0, 1), "s": Vec(0, -1), "a": Vec(-1, 0), "d": Vec(1, 0)}


def press(p, key):
    return partial(p.input, key)


def walk(p):
    """Hold the keys that follow the shortest route, until the gate."""
    run, held = p.rules, p.controls.held
    onward = dict(itertools.pairwise(run.maze.best_route))
    while not run.state.won:
        spot = run.state.spot
        if spot not in onward:
            onward |= itertools.pairwise(run.maze.solver.shortest(spot))
        way = next((way for way, to in run.maze.moves(spot).items() if to == onward.get(spot)), (0, 0))
        push = keys_toward(run, run.maze.middle((spot.cell[0] + way[0], spot.cell[1] + way[1])))
        held.clear()
        held.update(key for key, direction in WASD.items() if direction.dot(push) > 0)
        yield None
    held.clear()


def maze(p):
    yield from itertools.islice(itertools.chain(walk(p), wait(FRAMES)), FRAMES)
    p.controls.held.clear()


def shoot(p):
    """Charge a shot, with the preview showing if this is practice, and watch it roll."""
    yield press(p, "space")
    yield from wait(50)
    yield press(p, "space up")
    yield from wait(48)


def golf(p):
    for number in range(1, len(p.rules.course.holes) + 1):
        p.rules.practise(number)
        p.base.step()  # building a hole is timed with the hitches
        yield from shoot(p)


def point_at(p, place):
    pointer = p.game.view.to_screen(place)
    p.controls.look_for_pointer = partial(setattr, p.controls, "pointer", pointer)
    p.controls.look_for_pointer()


def sandbox(p):
    """Drop a ragdoll, a ball and a cube, then swing the newest thing about and throw it; and again."""
    chance = random.Random(1)
    p.resume()
    for _ in range(FRAMES // 100):
        for keys in (["left mouse down", "left mouse up"], ["b"], ["c"]):
            point_at(p, (chance.uniform(-6, 6), 0, chance.uniform(-6, 6)))
            yield from (press(p, key) for key in keys)
            yield from wait(15)
        x, y, z = p.rules.readings()[-1].position
        point_at(p, (x, y, z))
        yield press(p, "left mouse down")
        for step in range(30):
            point_at(p, (x * (1 - step / 20), y, z * (1 - step / 20)))
            yield None
        yield press(p, "left mouse up")
        yield from wait(19)


PLAYERS = {"ramp_rally": golf, "ragdoll_maze": maze, "drop_dummy": sandbox}
