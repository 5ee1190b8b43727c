"""Gold, silver and bronze: three times to beat, worked out from the shortest route."""

import itertools
import math

from common.scripting.game_object import has_hook
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.grid import STAY, steps_between
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.puzzle import TICK
from ragdoll_maze.rules import puzzle_play

MEDALS = {"Gold": 1.15, "Silver": 1.6, "Bronze": 2.5}  # each is so many times the route's time
PUSH_OFF = 0.25  # seconds to get going again after a dead stop
PUSH = 0.3  # seconds more for a step that pushes a crate
WAIT = 0.4  # seconds more for each step where something patrols


def extra_time(maze: Maze) -> float:
    """How much longer than plain steps a puzzle route's pushes, flights, waits and trips take."""
    if not maze.puzzle:
        return 0.0
    seconds = 0.0
    for way, board in zip(maze.puzzle.ways, maze.puzzle.boards, strict=True):
        if board.has_pushed:
            seconds += PUSH
        if way == STAY:
            seconds += TICK
        if (flown := steps_between(board.before.cell, board.entered)) > 1:
            seconds += puzzle_play.FLIGHT_TIME * (flown - 1)
        if board.turned_back or board.cell != board.entered:
            seconds += ragdoll.TRIP_TIME
    return seconds


def route_time(maze: Maze) -> float:
    """Seconds for the shortest route at top speed."""
    seconds = extra_time(maze)
    for before, after in itertools.pairwise(maze.best_route):
        if not before.way:
            seconds += CELL / ragdoll.TOP_SPEED
        elif before.way in maze.moves(before):
            seconds += CELL / maze[before.cell].speed
        else:  # it was being carried, and has come up against a wall
            seconds += CELL / ragdoll.TOP_SPEED + PUSH_OFF
        if not maze.puzzle and math.dist(before.cell, after.cell) != 1:
            seconds += ragdoll.TRIP_TIME
        if maze.roamers.intersection(maze.visitors.get(after.cell, ())):
            seconds += WAIT
    return seconds


def targets(maze: Maze) -> list[int]:
    """The medals' times in whole seconds, gold first. No two are the same, however short the maze.

    There are none if a mod's tiles make the shortest route meaningless, or the solver is still at work.
    """
    if not maze.known_route or any(has_hook(type(tile), "allows_win") for tile in maze.kinds):
        return []
    seconds = route_time(maze)
    return [math.ceil(seconds * slack) + place for place, slack in enumerate(MEDALS.values())]


def missed(seconds: float, times: list[int]) -> int:
    """How many medals a time is too slow for. The time is rounded to a tenth, as it is shown."""
    return sum(round(seconds, 1) > time for time in times)


def stars(seconds: float, times: list[int]) -> str:
    return ("★" * (len(times) - missed(seconds, times))).ljust(len(times), "☆")


def next_target(seconds: float, times: list[int]) -> str:
    """The best medal that is still to be had."""
    place = missed(seconds, times)
    return f"{list(MEDALS)[place]} in {times[place]}s" if place < len(times) else "Take your time"


def verdict(seconds: float, times: list[int]) -> str:
    place = missed(seconds, times)
    won = f"{stars(seconds, times)} {[*MEDALS, 'No'][place]} medal"
    return f"{won} · {next_target(times[place - 1], times)}" if place else won
