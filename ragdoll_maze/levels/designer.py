"""Designs a maze with tiles: wings of passages from left to right, with a room between each and the next.

A room is the only way from one wing to the next, so every room is on the route. Each wing is dug as a tree,
and each room can be crossed, so the maze can be won. The same seed gives the same maze on every computer.
"""

import itertools
import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from common.levels.errors import LevelError
from ragdoll_maze.grid import Cell, Way, way_back
from ragdoll_maze.levels.generator import as_text, dig, pick
from ragdoll_maze.levels.rooms import (
    BELTS,
    COINS,
    DARK,
    DEADLY,
    HEIGHT,
    ICE,
    IDEAS,
    KEY,
    WIDTH,
    Idea,
    Room,
    rooms_in,
)
from ragdoll_maze.maze import Maze

MOST_ROOMS = 6
LAST_WING = 4  # columns that it has at the least, for the coins and the gate
CHANCES = {COINS: 0.5, KEY: 0.5, DARK: 0}  # of being in a maze, once they have been brought in
DARK_EVERY = IDEAS.index(DARK) + 1  # mazes
MOST_COINS = 4
MOST_TRIES = 3  # at digging a maze that has dead ends for its key and its coins
LONGEST_DETOUR = 12  # steps from the route to a key or a coin
LONGEST_APPROACH = 24  # steps from the start to the first room, so that being sent back costs little
CANDLE_GAP = 5  # cells, at the least
SHORTEST_LANE = 3  # cells of ice or belt in a passage
ARROWS = {(0, -1): "^", (0, 1): "v", (-1, 0): "<", (1, 0): ">"}
UPSIDE_DOWN = str.maketrans("^v", "v^")
HALL = ["#" * WIDTH] * 2 + ["." * WIDTH] + ["#" * WIDTH] * 2  # in place of a room that a mod has spoilt

Parse = Callable[[str], Maze]


class Placed(NamedTuple):
    """A room in a maze."""

    rows: Room
    ways: list[Way]  # the moves from way_in to way_out
    left: int
    top: int

    @property
    def way_in(self) -> Cell:
        return self.left - 1, self.row_of_gap(0)

    @property
    def way_out(self) -> Cell:
        return self.left + WIDTH, self.row_of_gap(-1)

    def row_of_gap(self, column: int) -> int:
        """The maze's row in which one of the room's side walls is open."""
        return next(number for number, row in enumerate(self.rows, self.top) if row[column] != "#")


def shuffled(chance: random.Random, ideas: Sequence[Idea]) -> list[Idea]:
    return sorted(ideas, key=lambda _: chance.random())


def choose_ideas(number: int, most_rooms: int, chance: random.Random) -> list[Idea]:
    """A maze's new idea, if it has one, and others that have been met before. The rooms are in order."""
    new = IDEAS[number - 1 : number]
    met = IDEAS[: number - 1]
    chosen = [idea for idea in new if most_rooms or not idea.has_rooms]
    again = met[-1:] if new else []  # the last maze's idea comes back, in a harder room
    for idea in dict.fromkeys(again + shuffled(chance, met)):
        if idea.has_rooms:
            has_space = sum(other.has_rooms for other in chosen) < most_rooms
            clashes = idea.group and idea.group in (other.group for other in chosen)
            is_chosen = has_space and not clashes
        else:
            is_chosen = chance.random() < CHANCES[idea]
        if is_chosen:
            chosen.append(idea)
    if number % DARK_EVERY == 0 and not new:
        chosen.append(DARK)
    return sorted(shuffled(chance, chosen), key=lambda idea: idea.group != DEADLY)


def alone(room: Room) -> str:
    """A room as a maze of its own, from the cell before its way in to the cell after its way out."""
    rows = [("##" if row[0] == "#" else "#S") + row + ("##" if row[-1] == "#" else "G#") for row in room]
    wall = "#" * len(rows[0])
    return "\n".join([wall, *rows, wall])


def crossing(room: Room, parse: Parse) -> list[Way]:
    """The fewest moves through a room; [] if it cannot be crossed."""
    try:
        maze = parse(alone(room))
    except LevelError:
        return []
    steps = itertools.pairwise(maze.best_route)  # this runs the solver, of either kind
    if maze.puzzle:
        return maze.puzzle.ways
    return [next(way for way, to in maze.moves(here).items() if to == there) for here, there in steps]


def steps_from(came_from: dict[Cell, Cell], route: list[Cell]) -> dict[Cell, int]:
    """How far each cell of a wing is from a route that begins where the digging did."""
    steps = dict.fromkeys(route, 0)
    for cell, parent in came_from.items():
        steps.setdefault(cell, steps[parent] + 1)
    return steps


def detours(came_from: dict[Cell, Cell], end: Cell) -> list[Cell]:
    """The dead ends that are not too far off a wing's route, with the farthest first."""
    steps = steps_from(came_from, way_back(came_from, end))
    passed = set(came_from.values())
    ends = [cell for cell in came_from if cell not in passed and 0 < steps[cell] <= LONGEST_DETOUR]
    return sorted(ends, key=lambda cell: -steps[cell])


class Design:
    def __init__(self, columns: int, rows: int, seed: int, number: int, parse: Parse) -> None:
        self.columns, self.rows = columns, rows
        self.parse = parse
        self.chance = random.Random(f"{seed} {number} with tiles")
        self.new = IDEAS[number - 1] if number <= len(IDEAS) else None
        self.lanes = [idea for idea in IDEAS[:number] if idea in (ICE, BELTS)]
        self.spare = columns - 1 - LAST_WING  # the columns for rooms, each with a passage before it
        most_rooms = min(MOST_ROOMS, self.spare // (WIDTH + 1)) if rows >= HEIGHT + 2 else 0
        self.ideas = choose_ideas(number, most_rooms, self.chance)
        wanted = {mark for idea, mark in ((COINS, "$"), (KEY, "K")) if idea in self.ideas}
        for _ in range(MOST_TRIES):
            self.marks: dict[Cell, str] = {}  # all but the walls
            self.ways: list[Way] = []  # the route
            self.candles: list[Cell] = []
            self.rooms = self.place_rooms([idea for idea in self.ideas if idea.has_rooms])
            self.dig_wings()
            if wanted <= set(self.marks.values()):
                break

    def place_rooms(self, ideas: list[Idea]) -> list[Placed]:
        rooms = []
        for count, idea in enumerate(ideas):
            is_easy = idea == self.new or DARK in self.ideas
            rows = pick(self.chance, rooms_in(idea.easy if is_easy else idea.hard))
            if self.chance.random() < 0.5:
                rows = [row.translate(UPSIDE_DOWN) for row in reversed(rows)]
            if not (ways := crossing(rows, self.parse)):
                rows, ways = HALL, [(1, 0)] * (WIDTH + 1)
            slack = (self.spare - len(ideas) * (WIDTH + 1)) * (count + 1) // (len(ideas) + 1)
            left = 2 + count * (WIDTH + 1) + slack // 2 * 2
            room = Placed(rows, ways, left, pick(self.chance, range(1, self.rows - HEIGHT, 2)))
            for down, row in enumerate(rows):
                self.marks |= {(left + across, room.top + down): mark for across, mark in enumerate(row)}
            rooms.append(room)
        return rooms

    def border(self, room: Placed) -> dict[int, int]:
        """For each row, the first column of the wing after a room. It wanders, so that no long wall shows."""
        columns = {}
        column = room.left + WIDTH // 2 + 1
        for row in range(1, self.rows, 2):
            column = min(max(column + pick(self.chance, (-2, 0, 2)), room.left + 1), room.left + WIDTH)
            columns[row] = column
        return columns

    def dig_wings(self) -> None:
        rows = range(1, self.rows, 2)
        borders = [dict.fromkeys(rows, 1), *map(self.border, self.rooms), dict.fromkeys(rows, self.columns)]
        key_wing = pick(self.chance, range(len(self.rooms))) if self.rooms and KEY in self.ideas else None
        start = self.rooms[0].way_in if self.rooms else (1, 1)
        for wing, (left, right) in enumerate(itertools.pairwise(borders)):
            cells = {(x, y) for y in rows for x in range(left[y], right[y], 2) if (x, y) not in self.marks}
            came_from = dig(start, cells, self.chance)
            self.marks = dict.fromkeys(came_from, " ") | self.marks
            if wing == 0:  # it is dug backwards from the first room, to find a start at the right distance
                steps = steps_from(came_from, [start])
                near = [cell for cell in steps if steps[cell] <= LONGEST_APPROACH] if self.rooms else [start]
                start = max(near, key=lambda cell: 2 * steps[cell] - cell[0])
                self.marks[start] = "S"
            if wing == len(self.rooms):
                self.finish(came_from, start)
                return
            room = self.rooms[wing]
            stops = []
            if wing == key_wing and (dead_ends := detours(came_from, room.way_in if wing else start)):
                stops = dead_ends[:1]
                self.marks[dead_ends[0]] = "K"
                self.marks[room.left, room.way_in[1]] = "D"
            self.walk(came_from, [start, *stops, room.way_in])
            self.ways += room.ways
            start = room.way_out

    def finish(self, came_from: dict[Cell, Cell], start: Cell) -> None:
        """Put the gate in the last wing, and the coins too: from there, no room has to be crossed again."""
        steps = steps_from(came_from, [start])
        goal = max(steps, key=lambda cell: 2 * steps[cell] + cell[0])
        coins = detours(came_from, goal)[:MOST_COINS] if COINS in self.ideas else []
        route = set(way_back(came_from, goal))
        # The shortest order is that of a depth-first search which takes the turning for the gate last.
        coins.sort(key=lambda coin: [(cell in route, cell) for cell in reversed(way_back(came_from, coin))])
        self.walk(came_from, [start, *coins, goal])
        self.marks |= dict.fromkeys(coins, "$") | {goal: "G"}

    def walk(self, came_from: dict[Cell, Cell], stops: list[Cell]) -> None:
        """Add the way from stop to stop to the route, and put candles, ice or belts along it."""
        lane = pick(self.chance, [None, *self.lanes])
        if lane and len(stops) > 2:
            lane = ICE  # a belt would cut off a key or a coin that was missed
        for here, there in itertools.pairwise(stops):
            back, on = way_back(came_from, here), way_back(came_from, there)
            shared = len(set(back) & set(on))
            cells = back[: len(back) - shared] + on[len(on) - shared :: -1]
            ways = [(x - from_x, y - from_y) for (from_x, from_y), (x, y) in itertools.pairwise(cells)]
            self.ways += ways
            if DARK in self.ideas:
                self.light(cells)
            elif lane:
                self.lay_lanes(cells, ways, lane)

    def light(self, cells: list[Cell]) -> None:
        for cell in cells[-2::-2]:
            if self.marks[cell] == " " and all(math.dist(cell, lit) > CANDLE_GAP for lit in self.candles):
                self.marks[cell] = "/"
                self.candles.append(cell)

    def lay_lanes(self, cells: list[Cell], ways: list[Way], lane: Idea) -> None:
        """Put ice or belts on the straight stretches that have no turning, to speed the ragdoll along."""

        def straight_way(step: int) -> Way | None:
            (x, y), (across, down) = cells[step], ways[step]
            sides = [self.marks.get((x + down * side, y + across * side), "#") for side in (-1, 1)]
            return ways[step] if sides == ["#", "#"] and self.marks[x, y] == " " else None

        for way, group in itertools.groupby(range(1, len(ways)), straight_way):
            if way and len(steps := list(group)) >= SHORTEST_LANE:
                self.marks |= {cells[step]: "~" if lane == ICE else ARROWS[way] for step in steps}

    @property
    def tip(self) -> str:
        if self.new and self.new in self.ideas:
            return self.new.tip
        names = [idea.name for idea in self.ideas if idea.has_rooms]
        return f"On the way: {', '.join(names)}." if names else ""

    @property
    def text(self) -> str:
        return as_text(self.tip, self.marks, self.columns, self.rows)

    def maze(self) -> Maze:
        """The solver is given the route, since it could take seconds to find it."""
        maze = self.parse(self.text)
        if maze.puzzle:
            maze.puzzle.adopt(self.ways, is_shortest=False)
        return maze
