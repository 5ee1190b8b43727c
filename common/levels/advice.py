"""What a game's solver has to say about a level that is being edited."""

from typing import Any, Literal, NamedTuple

from common.levels.errors import LevelError, Place
from common.words import capitalised


class Advice(NamedTuple):
    """It is sent from one process to another, so it holds only plain values and numpy arrays."""

    state: Literal["thinking", "good", "unsure", "fault"]
    words: str
    place: Place | None = None  # of the culprit
    found: Any = None  # what the game's own editor draws or offers, such as a route or a par

    @staticmethod
    def about(error: LevelError, found: Any = None) -> "Advice":
        at = error.place
        plain = at._replace(table=tuple((str(name), index) for name, index in at.table), key=str(at.key))
        is_shown = at.table or at.key or at.cell  # or else only its line can say where it is
        return Advice("fault", capitalised(error.problem if is_shown else error.message), plain, found)
