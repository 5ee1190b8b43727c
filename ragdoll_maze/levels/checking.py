"""What --check does for a maze: it proves that the maze can be won."""

from common.levels.errors import LevelError, NotProvedError
from common.worlds.world import load_world
from ragdoll_maze.levels.drawing import mistaken_world
from ragdoll_maze.rules import Run, medals, pilot
from ragdoll_maze.rules.endless import EndlessRun

ENDLESS_MAZES = 10  # how many of an endless level's mazes are generated and solved


def check(run: Run) -> str:
    """A short report on the maze. Raises LevelError if there is no way past its patrols."""
    load_world("ragdoll_maze", run.maze.world or "castle")
    if isinstance(run, EndlessRun):
        last = [run.maze_number(number + 1) for number in range(ENDLESS_MAZES)][-1]
        size = f"{last.columns}×{len(last.rows)}"
        return f"seed {run.seed}: the first {ENDLESS_MAZES} mazes have a route, up to {size}"
    maze = run.maze
    report = f"{maze.columns}×{len(maze.rows)}"
    if times := medals.targets(maze):
        report += f", {len(maze.best_route) - 1} steps to the goal, gold in {times[0]}s"
    if mistake := mistaken_world(maze.tip):
        report += f", but {mistake}"
    if not maze.roamers and not maze.beyond_solver:
        return report
    # The solver knows nothing of timing, or of what a mod's hooks do, so the proof is to play the maze.
    trial = Run(maze, run.seed)
    if pilot.play(trial):
        return f"{report}, played {'past its patrols ' * bool(maze.roamers)}in {trial.state.elapsed:.1f}s"
    if not maze.beyond_solver:
        raise LevelError("no way was found past what patrols the route: add a gap to hide in")
    kinds = " or ".join(dict.fromkeys(type(tile).__name__ for tile in maze.beyond_solver))
    raise NotProvedError(
        f"{maze.columns}×{len(maze.rows)}; the solver cannot plan for {kinds}, so play it to be sure"
    )
