"""A conveyor belt: it drags a rolling ball along, and lets it off at the end.

Try it: set GRIP to 20, and no shot can cross one.
"""

from typing import Annotated

from pydantic import Field

from common import theme
from common.kinematics import Box, Vec, toward
from common.stage import Model, Solid, box, capsule, patch, reduced_motion
from common.things import Number
from ramp_rally.rules import Ball, Ground, Hole
from ramp_rally.wedge import chevron

GRIP: Annotated[float, Field(ge=0, le=100)] = 2.5  # per second, at which the ball takes on the belt's speed
THICKNESS = 0.06  # units; a ball that is any higher flies over it
ROW_LENGTH, ARROW_SPACING = 1.6, 2.6  # units between arrows: along the belt, and across it
COLOR, RIBS, ARROWS, FRAME, ROLLERS = "#343a4d", "#515a75", theme.YELLOW, theme.ORANGE, "#c5cedd"

Side = Annotated[float, Field(ge=2, le=100)]


class Belt(Ground):
    """In a course file: [[hole.belt]] with a position and, if you like, any of the rest."""

    position: Vec
    heading: Number = 0  # the way that it runs
    width: Side = 4
    length: Side = 8
    speed: Annotated[float, Field(ge=1, le=30)] = 5  # units/s

    def shape(self, time: float) -> Box:
        return Box(self.position, Vec(self.width, self.length), self.heading)

    def span(self, time: float) -> tuple[float, float]:
        return 0, THICKNESS

    def touch(self, ball: Ball, contact: object, hole: Hole) -> None:
        hole.emit("clack", strength=0.5)

    def carry(self, ball: Ball, hole: Hole) -> None:
        hole.push((toward(self.heading) * self.speed - ball.velocity) * GRIP)

    def look(self) -> Solid:
        width, length = self.width, self.length
        side = box(0.24, 0.14, length).painted(FRAME)
        roller = capsule(0.2, width - 0.4, sides=8).turned(z=90).moved(y=-0.06).painted(ROLLERS)
        frame = [side.moved(x=way * width / 2) + roller.moved(z=way * length / 2) for way in (-1, 1)]
        rubber = patch(Box(Vec(0, 0), Vec(width, length)).corners()).moved(y=0.035).painted(COLOR)
        belt = Solid(Model.joined([rubber, *frame]), backdrop=True)

        rows, columns = max(2, round(length / ROW_LENGTH)), max(1, int(width / ARROW_SPACING))
        belt.pitch = length / rows
        rib = patch(Box(Vec(0, 0.06), Vec(width - 0.3, 0.12)).corners()).painted(RIBS)
        arrow = chevron().scaled(0.55 * belt.pitch).moved(z=belt.pitch / 2).painted(ARROWS)
        arrows = [arrow.moved(x=width * ((column + 0.5) / columns - 0.5)) for column in range(columns)]
        row = Model.joined([rib, *arrows]).moved(y=THICKNESS)
        middle = Model.joined([row.moved(z=number * belt.pitch) for number in range(rows - 1)])
        belt.rows = [Solid(model, parent=belt, backdrop=True) for model in (row, middle, row)]
        return belt

    def animate(self, look: Solid, time: float) -> None:
        """The rows slide along. The first grows out of one roller as the last shrinks into the other."""
        share = 0.0 if reduced_motion() else self.speed * time / look.pitch % 1
        share = max(share, 0.001)  # Panda3D complains about a scale of 0
        first, middle, last = look.rows
        first.z, first.scale_z = -self.length / 2, share
        middle.z = first.z + share * look.pitch
        last.z, last.scale_z = self.length / 2 - (1 - share) * look.pitch, 1 - share
