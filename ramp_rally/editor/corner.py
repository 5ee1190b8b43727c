"""One corner of an outline or a track, which has been tapped so that it can be typed in or deleted."""

from typing import NamedTuple

from common.editor.things import ThingEditor
from common.inspector import Command, KeyInfo, Subject
from common.levels.errors import TablePath
from ramp_rally.editor.handles import HIGHEST, rows_of
from ramp_rally.editor.places import Spot, is_outline, spliced, spots_in, values_of

KEYS = [
    KeyInfo("x", unit="units", is_needed=True),
    KeyInfo("z", unit="units", is_needed=True),
    KeyInfo("height", unit="units", limits=((0, HIGHEST),), is_needed=True),
]


class Corner(NamedTuple):
    editor: ThingEditor
    path: TablePath
    spot: Spot

    def spots(self) -> dict[Spot, list[float]]:
        """All the places in its table."""
        return spots_in(self.editor.kind_of(self.path), self.editor.fields(self.path))

    def subject(self) -> Subject:
        place = self.spots()[self.spot]
        keys = KEYS[: len(place)]
        values = {key.name: number for key, number in zip(keys, place, strict=True)}

        def change(name: str, number: float) -> None:
            self.splice(self.spot, [list((values | {name: number}).values())])

        commands = [Command("Delete", "bin", self.editor.delete)]
        return Subject(f"Corner {self.spot[-1] + 1}", keys, values, change, "", commands)

    def delete(self) -> None:
        """An island goes with its last three corners."""
        row = rows_of(self.spots())[self.spot[:-1]]
        if len(row) > (3 if is_outline(row) else 2):
            self.splice(self.spot, [])
        elif len(self.spot) > 2:
            self.splice(self.spot[:-1], [])
        else:
            self.editor.notify("It cannot do with fewer corners")

    def splice(self, spot: Spot, items: list[list[float]]) -> None:
        """Put items in place of what is at a spot. A key that is left empty is taken out."""
        editor, key = self.editor, spot[0]
        value = values_of(editor.kind_of(self.path), editor.fields(self.path))[key]
        editor.edit({self.path: {key: spliced(value, spot[1:], items) or None}})
