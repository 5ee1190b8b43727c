"""Starts the game: python -m drop_dummy"""

from common import cli
from common.about import About

ABOUT = About(
    title="Drop Dummy",
    blurb="a ragdoll physics sandbox",
    first_level="drop_dummy/scenes/classic.toml",
    loader="drop_dummy.scene_file:load",
    game="drop_dummy.game:SandboxGame",
)


def main() -> None:
    cli.run(ABOUT)


if __name__ == "__main__":
    main()
