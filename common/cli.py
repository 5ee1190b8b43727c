"""The command line that the three games share."""

import argparse
import math
import pkgutil
import random
import re
import sys
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from common import VERSION
from common.assets import PACK
from common.engine import configure_engine
from common.levels import LevelError
from common.simulation import STEP, Simulation

SMALLEST_WINDOW = 200  # pixels, either way
LARGEST_WINDOW = 8192


class About(NamedTuple):
    """What the kit needs to know about a game. Code is given by name, and imported when it is wanted."""

    title: str
    blurb: str
    first_level: str  # from the top of the pack; the game's other levels lie beside it
    load: str  # "module:function" that turns a level's path and a seed into a Simulation
    game: str  # "module:class" of the Game that shows it

    @property
    def command(self) -> str:
        return self.title.lower().replace(" ", "-")

    def levels(self) -> dict[str, Path]:
        """The built-in levels, by name."""
        first = PACK / self.first_level
        return {path.stem: path for path in sorted(first.parent.glob(f"*{first.suffix}"))}

    def find_level(self, name: str | None) -> Path:
        if name is None:
            return PACK / self.first_level
        if Path(name).is_file():
            return Path(name)
        if name.lower() not in self.levels():
            raise LevelError(f"{name}: no such file or level (built in: {', '.join(self.levels())})")
        return self.levels()[name.lower()]


def window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x×](\d+)", text.strip().lower())
    if not match or not all(SMALLEST_WINDOW <= int(side) <= LARGEST_WINDOW for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"write it like 1280x720, with each side from {SMALLEST_WINDOW} to {LARGEST_WINDOW}"
        )
    return int(match[1]), int(match[2])


def parse(about: About) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=about.command, description=f"{about.title}: {about.blurb}")
    add = parser.add_argument
    add("level", nargs="?", metavar="LEVEL", help="a built-in level's name, or a level file")
    add("--size", type=window_size, metavar="WxH", help="the window's size (default: 1280x720)")
    add("--seed", type=int, metavar="N", help="make the random choices the same each time")
    add("--frames", type=int, metavar="N", help="draw N frames of 1/60 s as fast as possible, then exit")
    add("--screenshot", type=Path, metavar="FILE", help="with --frames: save the last one as .png or .jpg")
    add("--headless", action="store_true", help="simulate without a window, and print how things stand")
    add("--seconds", type=float, metavar="S", help="with --headless: how long to simulate")
    add("--version", action="version", version=f"{about.title} (Tumble Pack) {VERSION}")
    options = parser.parse_args()

    if options.headless != (options.seconds is not None):
        parser.error("--headless and --seconds go together")
    if options.headless and not 0 <= options.seconds < math.inf:
        parser.error("--seconds must be 0 or more")
    if options.frames is not None and (options.headless or options.frames < 1):
        parser.error("--frames must be 1 or more, and cannot go with --headless")
    if options.screenshot and not options.frames:
        parser.error("--screenshot needs --frames")
    if options.screenshot and options.screenshot.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        parser.error("--screenshot must end in .png or .jpg")
    if options.screenshot and not options.screenshot.parent.is_dir():
        parser.error(f"--screenshot: there is no folder {options.screenshot.parent}")
    if options.seed is None:
        options.seed = random.randrange(1_000_000)
    return options


def run(about: About) -> None:
    """Do what the command line asks."""
    options = parse(about)
    configure_engine()
    warnings.filterwarnings("ignore", module=".*ursina.mesh_importer")  # a stray backslash in Ursina 8
    try:
        load = pkgutil.resolve_name(about.load)
        simulation: Simulation[Any] = load(about.find_level(options.level), options.seed)
    except LevelError as error:
        sys.exit(str(error))

    if options.headless:
        for _ in range(round(options.seconds / STEP)):
            simulation.step()
            simulation.events.clear()
        print(simulation.summary())
        return

    from common.app import App  # imports Ursina, which must come after configure_engine()

    app = App(about.title, options.size)
    app.game = pkgutil.resolve_name(about.game)(simulation, app.controls)
    app.run(options.frames, options.screenshot)
