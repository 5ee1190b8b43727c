"""A spook with a ball and chain. It wakes when the ragdoll is near, and comes after it by the shortest way.

It cannot cross holes, portals, crates or shut doors, and it is heavy enough to press a plate.

Try it: set PACE to 3, so that it is as fast as you, or SCENT to 30.
"""

from typing import Any

from common import theme
from common.kinematics import ZERO, Vec, wave
from common.stage import Glow, Model, Solid, box, cone, disc, lathe, reduced_motion, sphere
from ragdoll_maze.grid import Cell, beside
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.puzzle import Board, Piece
from ragdoll_maze.rules import Run

SCENT = 6  # steps; from any further away, it dozes where it is
PACE, PARTS = 2, 3  # at each tick, it goes PACE / PARTS of a cell
MOST = 20  # in one maze
COLOR, EYES, IRON, HALO = "#9dff5c", "#1a0a24", "#4a4e68", "#9dff5c"
SHEET = [(0, 0.3), (0.6, 0.2), (0.5, 0.6), (0.45, 1.0), (0.34, 1.28), (0.18, 1.42), (0, 1.46)]


class Chaser(Piece):
    characters = "F"
    blocks = False
    lies_on_floor = True

    def on_tick(self, board: Board) -> None:
        for home in board.maze.cells[self.character]:
            if board.piece(home)[0] != board.cell:
                self.chase(board, home)
            if board.piece(home)[0] == board.cell:
                board.emit("boo")
                board.catch()

    def chase(self, board: Board, home: Cell) -> None:
        """Its note is the way that it is going and the parts of a cell that it has gone; None as it dozes."""
        cell, note = board.piece(home)
        way, gone = note or (board.way_to_ragdoll(cell, SCENT), 0)
        if not way:
            return
        if not note:
            board.emit("growl")
        gone += PACE
        if gone >= PARTS:
            if board.is_firm(ahead := beside(cell, way)) and board.piece_at(ahead) is None:
                cell = ahead
            way, gone = board.way_to_ragdoll(cell, SCENT), gone % PARTS
        board.put(home, cell, (way, gone) if way else None)

    def offset(self, note: Any) -> Vec:
        if not note:
            return ZERO
        (across, down), gone = note
        return Vec(across, -down) * (0.8 * CELL * gone / PARTS)

    def fault(self, maze: Maze) -> str:
        return "" if len(maze.cells[self.character]) <= MOST else f"a maze may have up to {MOST} chasers"

    def look(self) -> Solid:
        body = lathe(SHEET, 12, smooth=True).painted(COLOR)
        for side in (-1, 1):
            body += cone(0.13, 0.42, 5).turned(z=28 * side).moved(0.24 * side, 1.28).painted("#d8304a")
            body += sphere(0.15, 8).moved(0.52 * side, 0.9, -0.2).painted(COLOR)
            body += cone(0.07, 0.2, 3).turned(x=180).moved(0.11 * side, 1.05, -0.5).painted("#ffffff")
        body += sphere(0.22, 8).moved(0, 0.9, -0.3).painted(EYES)
        links = [sphere(0.07, 6).moved(0.3 + 0.08 * n, 0.3, -0.3 - 0.03 * n) for n in range(3)]
        look = Solid(
            body + Model.joined([*links, sphere(0.24, 8).moved(0.62, 0.24, -0.42)]).painted(IRON), glow=0.4
        )
        eye = box(0.26, 0.17, 0.1, bevel=0.04).moved(y=-0.08)
        eyes = eye.turned(z=20).moved(-0.18) + eye.turned(z=-20).moved(0.18)
        look.eyes = Solid(eyes, parent=look, position=(0, 1.27, -0.33), rotation_x=45, color=EYES)
        look.halo = Glow(disc(1.0, 0.4), parent=look, y=0.12, color=theme.faded(HALO, 0.5), additive=True)
        return look

    def show(self, look: Solid, run: Run) -> None:
        awake = run.eased(lambda board: board.piece(self.cell)[1] is not None)
        look.eyes.scale_y, look.halo.scale = 0.25 + 0.75 * awake, 0.5 + 0.5 * awake
        look.scale_y = 0.85 + 0.2 * awake + 0.03 * wave(run.time, 2.4)
        look.rotation_z = 0 if reduced_motion() else 9 * awake * wave(run.time, 0.5)
