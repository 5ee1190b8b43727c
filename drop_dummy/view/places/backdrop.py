"""The plain backdrop of the lab's side view: a pale sky, with the floor and two walls seen edge on."""

from types import ModuleType
from typing import Any

from common.kinematics import Box, Vec
from common.stage import Glow, Lights, Model, Stage, patch

SKY_COLOR, SOLID_COLOR, EDGE_COLOR = "#eef3fb", "#b4c2da", "#34425f"
LIGHTS = Lights(background=SKY_COLOR, sky=("#ffffff", 0.4), ground=("#ffffff", 0.25), sun=("#ffffff", 0.6))
THICKNESS, EDGE = 400.0, 0.04  # units: of the floor and the walls, and of the line along them


def frame(arena: ModuleType, thickness: float) -> Model:
    """The floor, the walls and the lid, standing in the plane z = 0."""
    wide, high = arena.SIZE, arena.CEILING
    out = (wide + thickness) / 2
    boxes = [
        Box(Vec(0, y), Vec(wide + 2 * thickness, thickness)) for y in (-thickness / 2, high + thickness / 2)
    ]
    boxes += [Box(Vec(x, high / 2), Vec(thickness, high)) for x in (-out, out)]
    return Model.joined([patch(box.corners()) for box in boxes]).turned(x=-90)


class Backdrop:
    def __init__(self, stage: Stage, arena: ModuleType, scenery: list[Any]) -> None:
        """`scenery` are the entities that it takes the place of."""
        self.stage, self.arena, self.scenery = stage, arena, scenery
        self.look: Glow | None = None

    def show(self, is_wanted: bool) -> None:
        if is_wanted == (self.look is not None):
            return
        for entity in self.scenery:
            entity.visible = not is_wanted
        if self.look is None:
            self.lights = self.stage.lights
            self.stage.set_lights(LIGHTS)
            self.look = Glow(
                frame(self.arena, THICKNESS).painted(SOLID_COLOR)
                + frame(self.arena, EDGE).painted(EDGE_COLOR)
            )
        else:
            self.stage.set_lights(self.lights)
            self.look.remove()
            self.look = None
