"""Starts the game: python -m ramp_rally"""

from common import cli
from common.about import About

ABOUT = About(
    title="Ramp Rally",
    blurb="drag-to-shoot mini-golf",
    first_level="ramp_rally/courses/classic.toml",
    loader="ramp_rally.course_file:load",
    game="ramp_rally.game:GolfGame",
    seat="ramp_rally.seat:GolfSeat",
)


def main() -> None:
    cli.run(ABOUT)


if __name__ == "__main__":
    main()
