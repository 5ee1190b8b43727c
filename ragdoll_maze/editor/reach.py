"""Finds the cells of a maze that the ragdoll can never get to."""

import numpy as np

from ragdoll_maze.grid import DIRECTIONS, Cell, Spot, beside
from ragdoll_maze.levels.writing import Mask
from ragdoll_maze.maze import Maze
from ragdoll_maze.puzzle.graph import Graph
from ragdoll_maze.solver import Solver

MOST_TRIES = 40_000  # in a puzzle maze: about 0.15 s


def unreachable(maze: Maze) -> Mask:
    """A cell is marked only if that is certain. A gate counts as floor, so what lies behind it is not."""
    mask = np.zeros((len(maze.rows), maze.columns), bool)
    if maze.beyond_solver:
        return mask
    reached = puzzle_cells(maze) if maze.puzzle else plain_cells(maze)
    for cell, tile in maze.tiles():
        if not (tile.solid or cell in reached):
            is_stepped_on = cell in maze.jumps or cell in maze.homes  # though nobody stays there
            mask[cell[1], cell[0]] = not (is_stepped_on and reached.intersection(neighbours(cell)))
    return mask


def neighbours(cell: Cell, steps: int = 1) -> list[Cell]:
    return [beside(cell, (across * steps, down * steps)) for across, down in DIRECTIONS.values()]


def plain_cells(maze: Maze) -> set[Cell]:
    solver = Solver(maze, maze.jumps)
    solver.goals = set()  # so it goes everywhere, and notes each spot as a dead end
    solver.shortest(Spot(maze.starts[0]))
    places = {number % solver.size for number in solver.dead_ends}
    return {(place % solver.width - 1, place // solver.width - 1) for place in places}


def puzzle_cells(maze: Maze) -> set[Cell]:
    """Every way of playing is tried. If there are too many, only walls count as being in the way."""
    graph = Graph(maze)
    within_walls = walled_cells(maze)
    spots = [graph.number(Spot(maze.starts[0]))]
    known = set(spots)
    cells = set()
    for spot in spots:  # it grows as we go
        cells.add(graph.cell(spot))
        if graph.tries > MOST_TRIES or len(cells) == len(within_walls):
            return within_walls
        new = {after for _, after in graph.moves(spot, may_fall=True)} - known
        known |= new
        spots += new
    return cells


def walled_cells(maze: Maze) -> set[Cell]:
    """The cells that could be reached if every door were open and every floor were firm."""
    cells, known = [maze.starts[0]], {maze.starts[0]}
    for cell in cells:  # it grows as we go
        onward = [maze.jumps.get(cell, cell), *neighbours(cell)]
        if (throws := getattr(maze[cell], "throws", 1)) > 1:
            onward += neighbours(cell, throws)
        for near in onward:
            if near not in known and not maze[near].solid:
                known.add(near)
                cells.append(near)
    return known
