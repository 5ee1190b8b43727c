"""Blocks that take turns to be up, and a button that swaps them. Try it: swap them in on_tick() instead."""

from common.stage import Solid, box, cylinder
from ragdoll_maze.puzzle import PuzzleTile

COLORS = {"(": "#ff5c5c", ")": "#5c9dff"}  # the first is up at the start
SIDES = {"(": 4, ")": 16}


class Button(PuzzleTile):
    characters = "!"

    def on_enter(self, board, cell):
        if not board.notes.pop("swapped", False):  # a note is how a puzzle tile remembers
            board.notes["swapped"] = True
        board.emit("clack")

    def look(self):
        return Solid(box(0.9, 0.15, 0.9), color="#e8c8ff", glow=0.5)


class SeeSaw(PuzzleTile):
    characters = "()"

    def is_open(self, board, cell):
        return ("swapped" in board.notes) == (self.character == "(")

    def look(self):
        block = cylinder(0.7, 1, sides=SIDES[self.character])
        return Solid(block, color=COLORS[self.character], glow=0.3)

    def show(self, look, run):
        look.y = -0.95 * run.eased(lambda board: self.is_open(board, self.cell))
