"""The simulation, which needs no window. Entity files import what they need from here."""

from ragdoll_maze.rules.run import TRAIL_EVERY, Run

__all__ = ["TRAIL_EVERY", "Run"]
