"""Starts the game: python -m ragdoll_maze"""

from common import cli
from common.about import About

ABOUT = About(
    title="Ragdoll Maze",
    blurb="cursed",
    first_level="ragdoll_maze/mazes/classic.txt",
    loader="ragdoll_maze.maze_file:load",
    game="ragdoll_maze.game:MazeGame",
    seat="ragdoll_maze.seat:MazeSeat",
    other_suffixes=(".lay",),
)


def main() -> None:
    cli.run(ABOUT)


if __name__ == "__main__":
    main()
