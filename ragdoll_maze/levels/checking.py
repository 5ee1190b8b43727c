"""What --check does for a maze: it proves that the maze can be won."""

from common.faults import shown_path
from common.levels.errors import LevelError, NotProvedError
from common.mods.kinds import OLD_NAMES
from common.words import counted
from common.worlds.world import load_world
from ragdoll_maze.grid import STAY
from ragdoll_maze.levels.drawing import mistaken_world, mod_file_of
from ragdoll_maze.levels.maze_file import NO_SOLUTION
from ragdoll_maze.maze import USUAL_WORLD, Maze, Tile
from ragdoll_maze.puzzle.solver import MOST_HASTY_TRIES, MOST_TRIES
from ragdoll_maze.rules import Run, medals, pilot
from ragdoll_maze.rules.endless import EndlessRun

ENDLESS_MAZES = 10  # how many of an endless level's mazes are generated and solved


def size_of(maze: Maze) -> str:
    return f"{maze.columns}×{len(maze.rows)}"


def length_of(maze: Maze) -> str:
    """The route's steps, and its pushes if it has any."""
    if not maze.puzzle:
        return f"{len(maze.best_route) - 1} steps to the goal"
    words = counted(sum(way != STAY for way in maze.puzzle.ways), "step")
    if pushes := sum(board.has_pushed for board in maze.puzzle.boards):
        words += " and 1 push" if pushes == 1 else f" and {pushes} pushes"
    return f"{words} to the goal" + ("" if maze.puzzle.is_shortest else " (there may be a shorter way)")


def name_and_file(tile: Tile) -> str:
    file = mod_file_of(tile)
    return type(tile).__name__ + (f" (in {shown_path(file)})" if file else "")


def changed_by_mods(maze: Maze) -> str:
    """A notice, if a mod's tile that the solver cannot plan for has taken a character in a built-in maze."""
    for tile in maze.beyond_solver:
        if (file := mod_file_of(tile)) and file.stem not in OLD_NAMES["ragdoll_maze"].split():
            return f"{shown_path(file)} has taken over {tile.character}, so this maze may have no medals"
    return ""


def check(run: Run) -> str:
    """A short report on the maze. Raises LevelError if there is no way past its patrols."""
    maze = run.maze
    load_world("ragdoll_maze", maze.world or USUAL_WORLD)
    if isinstance(run, EndlessRun):
        return check_endless(run)
    report = size_of(maze)
    if maze.puzzle and not maze.best_route and not maze.beyond_solver:
        if maze.puzzle.gave_up:
            tries = MOST_TRIES + MOST_HASTY_TRIES
            raise NotProvedError(f"{report}; the solver gave up after {tries:,} tries, so play it to be sure")
        raise LevelError(NO_SOLUTION)
    if maze.best_route and (times := medals.targets(maze)):
        report += f", {length_of(maze)}, gold in {times[0]}s"
    if mistake := mistaken_world(maze.tip):
        report += f", but {mistake}"
    if not (maze.roamers or maze.beyond_solver or maze.puzzle):
        return report
    # The solver knows nothing of timing, or of what a mod's hooks do, so the proof is to play the maze.
    trial = Run(maze, run.seed)
    if pilot.play(trial):
        played = "played past its patrols" if maze.roamers else "played"
        report += f", {played} in {trial.state.elapsed:.1f}s"
        is_slow = maze.puzzle and medals.missed(trial.state.elapsed, medals.targets(maze))
        return f"{report}, so gold may be out of reach" if is_slow else report
    if maze.puzzle and not maze.beyond_solver:
        raise NotProvedError(f"{report}; that route could not be played in real time, so play it to be sure")
    if not maze.beyond_solver:
        raise LevelError("no way was found past what patrols the route: add a gap to hide in")
    kinds = " or ".join(dict.fromkeys(map(name_and_file, maze.beyond_solver)))
    raise NotProvedError(f"{size_of(maze)}; the solver cannot plan for {kinds}, so play it to be sure")


def check_endless(run: EndlessRun) -> str:
    for number in range(1, ENDLESS_MAZES + 1):
        maze = run.maze_number(number)
        if not (maze.best_route or maze.beyond_solver):
            raise LevelError(f"maze {number} of seed {run.seed} has no route")
    return f"seed {run.seed}: the first {ENDLESS_MAZES} mazes have a route, up to {size_of(maze)}"
