"""A coin. The gate counts only when every coin has been taken.

Try it: set PERIOD to 0.3.
"""

from common.kinematics import wave
from common.stage import Solid, lathe, reduced_motion
from ragdoll_maze.puzzle import Board, PuzzleTile
from ragdoll_maze.rules import Run

HEIGHT = 0.7  # units above the floor
PERIOD = 2.8  # seconds to rock to and fro
GOLD, DARK_GOLD = "#ffd23a", "#a85a08"


class Coin(PuzzleTile):
    characters = "$"
    needed = True
    lies_on_floor = True
    sound = "coin"

    def caption(self, board: Board) -> str:
        taken = sum(board.maze[cell].character == self.character for cell in board.taken)
        return f"Coins {taken}/{len(board.maze.cells[self.character])}"

    def look(self) -> Solid:
        rim = lathe([(0.4, -0.07), (0.4, 0.07), (0.3, 0.07)], 12).painted(GOLD)
        face = lathe([(0.3, 0.07), (0, 0.03)], 12).painted(DARK_GOLD)
        boss = lathe([(0.23, 0.05), (0, 0.14)], 4).painted(GOLD)
        return Solid(boss + face + rim, glow=0.55, sunny=True, y=HEIGHT, rotation_x=-40)

    def animate(self, look: Solid, time: float) -> None:
        look.rotation_z = 0 if reduced_motion() else 38 * wave(time, PERIOD)

    def show(self, look: Solid, run: Run) -> None:
        cell = self.cell
        gone = run.eased(lambda board: cell in board.taken)
        if gone != getattr(look, "gone", 0):  # a maze may have hundreds, so leave those that have not changed
            look.gone, look.y, look.scale, look.visible = gone, HEIGHT + 2 * gone, 1.01 - gone, gone < 1
