"""What a maze for one and a race for two have in common: best times in the menu, clicks and sparks."""

import contextlib
from functools import partial
from pathlib import Path
from typing import Any

from common.kinematics import Vec
from common.levels.errors import LevelError
from common.menus.level_pages import show_seed_page
from common.menus.parts import PLAY, Entry
from common.screens.game import Game, GameHud, Rules
from common.simulation import Event
from ragdoll_maze.levels import ghost_file, route_file
from ragdoll_maze.maze import CELL, Maze, Tile
from ragdoll_maze.rules import medals
from ragdoll_maze.rules.endless import EndlessRun
from ragdoll_maze.ui.rewards import HAT_REWARDS
from ragdoll_maze.view.effects import BURSTS, TILE_BURST

CLICK_TOP = 1.0  # units; how high a tile counts as being, for a click


def solo_of(rules: object) -> object:
    """The level as one player has it, whether it is being raced or not."""
    return getattr(rules, "solo", rules)


class BaseGame(Game[Rules, GameHud]):
    bursts = BURSTS
    rewards = HAT_REWARDS
    lessons_use_lab = False  # they need the whole window, and no measurements

    def result_text(self, result: float) -> str:
        return f"{result:.1f}s"

    def stars(self, level: Path, best: float) -> int | None:
        with contextlib.suppress(LevelError, OSError):  # opening the level will say what is wrong with it
            if targets := route_file.targets_of(self.session.info, level, level.read_bytes()):
                return len(targets) - medals.missed(best, targets)
        return None

    def was_set_on(self, rules: Any, record_name: str, result: float) -> bool:
        """A record belongs to this maze if its ghost was recorded on the same map."""
        return bool(ghost_file.load(record_name, rules.maze, result))

    def menu_entries(self) -> dict[str, Entry]:
        endless = self.session.info.folder / "mazes" / "endless.txt"
        if isinstance(solo_of(self.rules), EndlessRun):  # it may be the plain one, or the player's own
            endless = self.session.level
        seed_page = partial(show_seed_page, self.menu, self.session, endless, "mazes")
        return {"Endless seed": Entry(PLAY, "dice", seed_page)}

    def switch_players(self) -> None:
        """From one player to a race for two, or back. Endless stays at the maze that it had come to."""
        session = self.session
        number = getattr(solo_of(self.rules), "number", 1)
        session.set_racing(not session.racing)
        session.open(session.level)
        self.go_to_maze(number)

    def go_to_maze(self, number: int) -> None:
        if isinstance(solo := solo_of(self.playback.rules), EndlessRun) and number != solo.number:
            solo.go_to(number)
            self.session.restart()

    def covers(self, tile: Tile, place: Vec, height: float) -> bool:
        """Whether a click at a place and a height lands on a tile."""
        return height <= CLICK_TOP and max(map(abs, place - tile.position)) <= CELL / 2

    def show_sparks(self, event: Event, maze: Maze) -> None:
        """Confetti for a win, and stars for any tile's sound that has no sparks of its own."""
        x, _, z = event.place
        if event.name == "fanfare":
            self.sparks.confetti((x, 1.2, z), 0.6)
        elif event.name not in BURSTS and event.name in (tile.sound for tile in maze.kinds):
            TILE_BURST.show(self.sparks, event)
