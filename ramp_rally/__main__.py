"""Starts the game: python -m ramp_rally"""

from common.app import command_line
from common.game_info import GameInfo

INFO = GameInfo(
    title="Ramp Rally",
    blurb="drag-to-shoot mini-golf",
    first_level="ramp_rally/courses/classic.toml",
    order=("garden", "wilds", "boardwalk", "quarry", "summit", "overdrive"),
    loader="ramp_rally.levels.course_file:load",
    checker="ramp_rally.levels.checking:check",
    game="ramp_rally.game:GolfGame",
    adapter="ramp_rally.bot_adapter:GolfAdapter",
    daily_level="todays-round.toml",
)


def main() -> None:
    command_line.run(INFO)


if __name__ == "__main__":
    main()
