"""Starts the game: python -m ragdoll_maze"""

from common.app import command_line
from common.game_info import GameInfo

INFO = GameInfo(
    title="Ragdoll Maze",
    blurb="cursed",
    first_level="ragdoll_maze/mazes/classic.txt",
    loader="ragdoll_maze.levels.maze_file:load",
    checker="ragdoll_maze.levels.checking:check",
    game="ragdoll_maze.game:MazeGame",
    adapter="ragdoll_maze.bot_adapter:MazeAdapter",
    other_suffixes=(".lay",),
    daily_level="maze-of-the-day.txt",
    former_names=(("plain-endless.txt", "endless.txt"),),
    race="ragdoll_maze.race.rules:Race",
    race_game="ragdoll_maze.race.game:RaceGame",
)


def main() -> None:
    command_line.run(INFO)


if __name__ == "__main__":
    main()
