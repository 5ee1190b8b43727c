"""What the kit knows about a game, and where it finds that game's levels."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from common.assets import PACK
from common.levels import LevelError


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

    def record_name(self, level: Path) -> str:
        """What a level's best result is kept under. Two files may share a name, so add their text."""
        if level in self.levels().values():
            return level.stem
        return f"{level.stem} {hashlib.sha256(level.read_bytes()).hexdigest()[:8]}"
