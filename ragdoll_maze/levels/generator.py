"""Reads a level that asks for generated mazes, and draws a plain one, with only keys and doors.

The same seed gives the same map on every computer.
"""

import itertools
import random
import re
from collections.abc import Container, Sequence
from typing import TypeVar

from common.levels.errors import LevelError, place
from ragdoll_maze.entities.door import KEY_FOR
from ragdoll_maze.grid import DIRECTIONS, Cell, beside, way_back
from ragdoll_maze.rules.endless import Plan

BRANCHING = 0.12  # the chance of digging on from any old room, and not from the newest
MAZES_A_KEY = 3  # every third maze has one more locked door, until there are no more kinds
TIP = "Mazes without end, each larger than the last. The same seed gives everyone the same ones."
KEY_TIP = "A key opens the door that has its shape. Look down the side passages."
SMALLEST = 5  # cells each way
SIZE = r"(\d{1,9})[x×](\d{1,9})"
PLAN = re.compile(rf"{SIZE},? +(?:growing +by +{SIZE}(?P<tiles>,? +with +tiles)?|(?P<daily>each +day))")

Option = TypeVar("Option")


def read_plan(text: str, largest: int) -> Plan | None:
    """In place of a map, a file may have a line such as "generate 11x7, growing by 4x2"."""
    if "##" in text:
        return None  # it has a map, so the rest is only a title
    for number, line in enumerate(text.lower().split("\n"), 1):
        if line.split()[:1] == ["generate"]:
            with place(line=number):
                if not (found := PLAN.fullmatch(line.strip().removeprefix("generate").strip())):
                    raise LevelError(
                        "write it like this: generate 11x7, growing by 4x2 (and perhaps: with tiles)"
                    )
                columns, rows, across, down = map(int, found.groups("0")[:4])
                if not SMALLEST <= min(columns, rows) <= max(columns, rows) <= largest:
                    raise LevelError(f"the first maze must be from {SMALLEST} to {largest} cells each way")
            daily = bool(found["daily"])
            return Plan((columns, rows), (across, down), largest, daily, daily or bool(found["tiles"]))
    return None


def pick(chance: random.Random, options: Sequence[Option]) -> Option:
    """A random one. Unlike choice(), random() is promised to stay the same in every Python."""
    return options[int(chance.random() * len(options))]


def dig(start: Cell, area: Container[Cell], chance: random.Random) -> dict[Cell, Cell]:
    """Dig by the growing tree algorithm. Returns each floor cell, in order, with the one it was dug from."""
    came_from = {start: start}
    rooms = [start]
    while rooms:
        if chance.random() < BRANCHING:
            other = int(chance.random() * len(rooms))
            rooms[other], rooms[-1] = rooms[-1], rooms[other]
        column, row = room = rooms[-1]
        near = [(column + 2 * across, row + 2 * down) for across, down in DIRECTIONS.values()]
        if new := [cell for cell in near if cell in area and cell not in came_from]:
            x, y = pick(chance, new)
            gap = beside(room, ((x - column) // 2, (y - row) // 2))
            came_from[gap], came_from[x, y] = room, gap
            rooms.append((x, y))
        else:
            rooms.pop()
    return came_from


def locks(came_from: dict[Cell, Cell], goal: Cell, count: int, chance: random.Random) -> dict[Cell, str]:
    """Doors along the way out, each with its key at a dead end that comes before it."""
    route = way_back(came_from, goal)
    fork = {cell: step for step, cell in enumerate(reversed(route))}  # where each cell branches off it
    for cell, parent in came_from.items():
        fork.setdefault(cell, fork[parent])
    dead_ends = sorted(came_from.keys() - came_from.values() - {goal})
    marks = {}
    passed = 0  # the step of the latest door
    for number, (door, key) in enumerate(list(KEY_FOR.items())[:count], 1):
        step = (
            (len(route) - 2) * number // count - 1
        ) | 1  # made odd: such a step is a gap between two rooms
        if ends := [cell for cell in dead_ends if passed <= fork[cell] < step]:
            marks[route[-1 - step]] = door
            marks[pick(chance, ends)] = key
            passed = step
    return marks


def draw(columns: int, rows: int, seed: int, number: int) -> str:
    chance = random.Random(f"{seed} {number}")
    area = set(itertools.product(range(1, columns, 2), range(1, rows, 2)))
    came_from = dig((1, 1), area, chance)
    goal = (columns - 2, rows - 2)
    doors = locks(came_from, goal, min(number // MAZES_A_KEY, len(KEY_FOR)), chance)
    marks = dict.fromkeys(came_from, " ") | doors | {(1, 1): "S", goal: "G"}
    return as_text(KEY_TIP if doors else TIP, marks, columns, rows)


def as_text(tip: str, marks: dict[Cell, str], columns: int, rows: int) -> str:
    """A maze file's text. Each cell that has no mark is a wall."""
    lines = ["".join([marks.get((column, row), "#") for column in range(columns)]) for row in range(rows)]
    return "\n".join([tip, *lines])
