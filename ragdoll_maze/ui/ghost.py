"""Finds the best run's trail, and shows the ghost on it. entities/ghost.py says how the ghost looks."""

from common.app.session import Session
from common.kinematics import Vec
from ragdoll_maze.entities.ghost import GhostLook
from ragdoll_maze.levels import ghost_file
from ragdoll_maze.maze import Maze


class Ghost:
    def __init__(self, session: Session, maze: Maze) -> None:
        self.session, self.maze = session, maze
        self.look: GhostLook | None = None  # made when it is first wanted

    @property
    def best(self) -> float | None:
        return self.session.saved.best(self.session.info.command, self.session.record_name)

    def best_trail(self) -> list[Vec]:
        """The best run's trail. A record that was copied from an older name has its ghost under that name."""
        best, results = self.best, self.session.records.results
        names = [self.session.record_name, *(name for name in results if results[name] == best)]
        for name in names:
            if trail := ghost_file.load(name, self.maze, best):
                return trail
        return []

    def find_look(self) -> GhostLook:
        if self.look is None:
            self.look = GhostLook(self.best_trail())
        return self.look

    def note_finish(self, seconds: float, trail: list[Vec]) -> None:
        """If this run is not the best, read the ghost again: another open game may have saved a new one."""
        look = self.find_look()
        look.trail = trail if seconds == self.best else self.best_trail() or look.trail

    def refresh(self, elapsed: float, racing: bool) -> None:
        if racing or self.look is not None:
            self.find_look().follow(elapsed, racing)
