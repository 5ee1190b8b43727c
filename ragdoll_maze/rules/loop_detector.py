"""Tells a bot that is going nowhere from one that is only slow, such as one that walks at random."""

from common.bots.process import BotError
from ragdoll_maze.grid import Bag, Cell, Spot

LAPS = 10  # repeats of one loop before a bot is stopped; a random walker may do a few by chance
LEAST_MOVES = 40  # a repeat must be this many moves long, plus one for each cell visited
LOST = 10  # × (cells visited)² moves with no new cell stop a bot; a random walker needs about 2
MOST_MOVES, MOVES_A_CELL = 30_000, 10  # a run allows MOST_MOVES + MOVES_A_CELL × the maze's cells


class LoopDetector:
    def __init__(self, cells: int) -> None:
        self.moves_left = MOST_MOVES + MOVES_A_CELL * cells
        self.letters: dict[tuple[Cell, Bag, int], str] = {}  # a character to stand for each place visited
        self.walk: list[str] = []  # the places visited since the last new one

    def note(self, spot: Spot, is_waiting: bool = False) -> None:
        """Raises BotError if it is time to give up."""
        place = (spot.cell, spot.bag, len(spot.taken))
        known = len(self.letters)
        if place not in self.letters:
            self.letters[place] = chr(known)
            self.walk = []
        self.walk.append(self.letters[place])
        self.moves_left -= 1
        least = LEAST_MOVES + known
        if len(self.walk) % (least // 4) == 0 and (lap := self.lap(least)):
            staying = "waiting" if is_waiting else "walking into a wall"
            what = staying if lap == 1 else f"making the same {lap} moves"
            raise BotError(f"it goes in circles: it keeps {what} at {spot.cell}")
        if len(self.walk) > LOST * (LEAST_MOVES + known**2):
            raise BotError(f"it goes in circles: it has found no new cell in {len(self.walk):,} moves")
        if self.moves_left < 0:
            raise BotError("it goes in circles, or nearly: it has used all the moves that this maze allows")

    def lap(self, least: int) -> int:
        """The length of the loop that it has been going round, or 0. As text, a walk is quick to search."""
        back = "".join(reversed(self.walk))
        lap = back.find(back[:least], 1)
        return lap if lap > 0 and back.startswith(back[:lap] * LAPS) else 0
