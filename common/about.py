"""What the kit knows about a game, and where it finds that game's levels."""

import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from common.assets import PACK
from common.folders import documents
from common.levels import LevelError
from common.simulation import Simulation

if TYPE_CHECKING:
    from common.bots.seat import Seat


class About(NamedTuple):
    """Code is given by name and imported when it is wanted, so that a reload finds the new version."""

    title: str
    blurb: str
    first_level: str  # from the top of the pack; the game's other levels lie beside it
    loader: str  # "module:function" that turns a level's path and a seed into a Simulation
    game: str  # "module:class" of the Game that shows it
    seat: str = ""  # "module:class" of the Seat from which a bot plays it, if one can

    @property
    def command(self) -> str:
        return self.title.lower().replace(" ", "-")

    @property
    def package(self) -> str:
        return self.game.partition(".")[0]

    @property
    def folder(self) -> Path:
        return PACK / self.package

    @property
    def users_folder(self) -> Path:
        """Where the player keeps levels of their own."""
        return documents() / Path(self.first_level).parent.name

    def code(self) -> list[Path]:
        """The game's own Python files. Bots are no part of it."""
        files = [*self.folder.glob("[!.]*.py"), *self.folder.glob("[!._]*/[!.]*.py")]
        return [path for path in files if path.parent.name != "bots"]

    def levels_in(self, folder: Path) -> list[Path]:
        suffix = Path(self.first_level).suffix
        found = [path for path in folder.glob("[!.]*") if path.suffix.lower() == suffix and path.is_file()]
        return sorted(found, key=lambda path: (path != PACK / self.first_level, path.name.lower()))

    def built_in_levels(self) -> list[Path]:
        return self.levels_in((PACK / self.first_level).parent)

    def lesson_levels(self) -> list[Path]:
        return self.levels_in(self.folder / "lessons")

    def levels(self) -> list[Path]:
        return self.built_in_levels() + self.levels_in(self.users_folder)

    def find_level(self, name: str | None) -> Path:
        """From a path, or from the name of a built-in level or one of the player's."""
        if name is None:
            return PACK / self.first_level
        if Path(name).is_file():
            return Path(name).resolve()
        for path in self.levels() + self.lesson_levels():
            if name.lower() in (path.stem.lower(), path.name.lower()):
                return path
        names = ", ".join(path.stem for path in self.built_in_levels())
        raise LevelError(f"{name}: no such file or level (built in: {names})")

    def load(self, level: Path, seed: int) -> Simulation[Any]:
        """The one way in which the window, --headless and --check open a level."""
        return pkgutil.resolve_name(self.loader)(level, seed)

    def seat_at(self, rules: Simulation[Any]) -> "Seat":
        return pkgutil.resolve_name(self.seat)(rules)
