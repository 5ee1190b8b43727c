"""A peg board: a slippery slope, studded with pegs for things to rattle down through.

Try it: give the one in scenes/peg-board.toml a spacing of 1.6, and see whether a ragdoll gets down.
"""

from typing import Annotated

from pydantic import Field

from common import theme
from common.stage import Model, cylinder
from drop_dummy.body import Body, Capsule, Cuboid, Part, Triple

THICKNESS = 0.6  # units
PEG = Capsule(radius=0.2, length=1.2)
RAIL = 0.35  # units thick
BOARD_COLOR = "#33456e"
PEG_COLOR = theme.GOLD


class Pegboard(Body):
    """In a scene file: [[pegboard]] with the position of its middle. Unturned, it stands upright."""

    rotation: Triple = (35, 0, 0)
    rows: Annotated[int, Field(ge=1, le=9)] = 5
    columns: Annotated[int, Field(ge=2, le=10)] = 6
    spacing: Annotated[float, Field(ge=0.5, le=4)] = 2.4  # units from peg to peg along a row
    group = ""
    friction = 0.06
    bounce = 0.45

    def parts(self) -> tuple[Part, ...]:
        """The board, its two rails, and then the pegs. Every other row is set half a space along."""
        width, gap = self.columns * self.spacing, self.spacing * 0.8
        height, out = (self.rows + 1) * gap, -(THICKNESS + PEG.length) / 2
        parts = [Part(Cuboid(width + 2 * RAIL, height, THICKNESS), 0)]
        for side in (-1, 1):
            parts.append(Part(Cuboid(RAIL, height, PEG.length), 0, (side * (width + RAIL) / 2, 0, out)))
        for row in range(self.rows):
            count = self.columns - 1 - row % 2
            for peg in range(count):
                place = ((peg - (count - 1) / 2) * self.spacing, height / 2 - gap * (row + 1.3), out)
                parts.append(Part(PEG, 0, place, (90, 0, 0)))
        return tuple(parts)

    def look(self) -> list[Model]:
        board, *others = self.parts()
        stem = cylinder(PEG.radius, PEG.length + PEG.radius, bevel=0, sides=6).moved(y=-PEG.length / 2)
        peg = stem.painted(PEG_COLOR, where=stem.points[:, 1] > 0).turned(x=-90)
        pieces = [(peg if part.shape == PEG else part.shape.model()).moved(*part.position) for part in others]
        return [Model.joined([board.shape.model().painted(BOARD_COLOR), *pieces])]
