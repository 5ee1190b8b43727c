"""Starts the game: python -m ragdoll_maze"""

from common.app import command_line
from common.game_info import Chapter, GameInfo

# Records go by file names, so the numbers in some of these stay, whatever their places are.
CAMPAIGN = (
    Chapter(
        "Chapter I: The hedge garden",
        """01-lock-and-key pocket-money 02-three-keys 07-mind-the-gap heave-ho
        stepping-stones 08-islands leapfrog air-mail""",
    ),
    Chapter(
        "Chapter II: The ice cave",
        """03-thin-ice 04-skating-rink make-a-stop no-way-back 11-black-ice
        every-last-crumb ski-jump curling mend-the-bridge""",
    ),
    Chapter(
        "Chapter III: The castle",
        """05-one-way-streets 09-night-watch beat-the-clock 06-sorting-office join-the-queue
        bank-job doorstop the-store-room 12-cursed-castle""",
    ),
    Chapter(
        "Chapter IV: The crypt",
        """lights-out 10-rush-hour ball-and-chain burn-your-bridges gravedigger
        dead-weight hide-and-seek the-sealed-tomb last-rites""",
    ),
)

INFO = GameInfo(
    title="Ragdoll Maze",
    blurb="cursed",
    first_level="ragdoll_maze/mazes/classic.txt",
    loader="ragdoll_maze.levels.maze_file:load",
    checker="ragdoll_maze.levels.checking:check",
    game="ragdoll_maze.game:MazeGame",
    document_class="ragdoll_maze.levels.maze_file:MazeDocument",
    adapter="ragdoll_maze.bot_adapter:MazeAdapter",
    other_suffixes=(".lay",),
    daily_level="maze-of-the-day.txt",
    former_names=(("plain-endless.txt", "endless.txt"),),
    race="ragdoll_maze.race.rules:Race",
    race_game="ragdoll_maze.race.game:RaceGame",
    chapters=CAMPAIGN,
)


def main() -> None:
    command_line.run(INFO)


if __name__ == "__main__":
    main()
