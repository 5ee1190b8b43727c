"""Starts the game: python -m drop_dummy"""

from common.app import command_line
from common.game_info import GameInfo

MACHINES = (
    "chain-reaction crash-test human-cannonball catapult fairground rope-bridge bungee-tower skittle-alley"
    " newtons-cradle building-site"
)

INFO = GameInfo(
    title="Drop Dummy",
    blurb="a ragdoll physics sandbox",
    first_level="drop_dummy/scenes/classic.toml",
    loader="drop_dummy.levels.scene_file:load",
    checker="drop_dummy.levels.checking:check",
    game="drop_dummy.game:SandboxGame",
    order=tuple(MACHINES.split()),
)


def main() -> None:
    command_line.run(INFO)


if __name__ == "__main__":
    main()
