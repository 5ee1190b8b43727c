"""Tiles that change as a maze is played, such as crates, and the solver for mazes that have them."""

from ragdoll_maze.puzzle.board import TICK, Board
from ragdoll_maze.puzzle.tiles import Piece, PuzzleTile

__all__ = ["TICK", "Board", "Piece", "PuzzleTile"]
