"""A coin. The gate counts only when every coin has been taken.

Try it: set PERIOD to 0.3.
"""

from common.kinematics import wave
from common.stage import Solid, cylinder, lathe, reduced_motion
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
        coins = board.maze.cells[self.character]
        return f"Coins {len(board.taken.intersection(coins))}/{len(coins)}"

    def look(self) -> Solid:
        rim = lathe([(0.3, -0.07), (0.4, -0.07), (0.4, 0.07), (0.3, 0.07), (0.3, -0.07)], 12).painted(GOLD)
        face = cylinder(0.31, 0.06, sides=12).moved(y=-0.03).painted(DARK_GOLD)
        boss = cylinder(0.22, 0.12, sides=4).moved(y=-0.06).painted(GOLD)
        return Solid(rim + boss + face, glow=0.55, rotation_x=-40)

    def animate(self, look: Solid, time: float) -> None:
        look.rotation_z = 0 if reduced_motion() else 38 * wave(time, PERIOD)

    def show(self, look: Solid, run: Run) -> None:
        gone = run.eased(lambda board: self.cell in board.taken)
        look.y, look.scale, look.visible = HEIGHT + 2 * gone, 1.01 - gone, gone < 1
