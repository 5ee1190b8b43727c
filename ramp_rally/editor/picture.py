"""The hole on the editor's stage. It shows as much as it can of a hole that is at fault."""

import contextlib
from dataclasses import dataclass, field

import numpy as np

from common.hud.sketch import joined_up
from common.kinematics import Vec
from common.levels.errors import LevelError, TablePath
from common.levels.tables import make
from common.levels.toml.text import Table
from common.rotations import Array
from common.screens.lab.lab_view import outline
from common.stage import Solid, Stage
from common.stage.thing_look import ThingLook
from common.worlds.surroundings import Surroundings
from ramp_rally.entities.ball import RADIUS, TURF, BallLook
from ramp_rally.levels.course_file import LONGEST_SIDE, MOST_FLOORS
from ramp_rally.rules import Layout, Obstacle, Structure
from ramp_rally.rules.obstacle_keeper import (
    build_terrain,
    is_shapeless,
    parts_of,
    standing_height,
    wanted_height,
)
from ramp_rally.view.groundwork import Groundwork
from ramp_rally.view.scenery import Grounds, add_shade

STAND_IN = {"par": 1, "tee": [0, -18], "cup": [0, 18]}  # for a hole that lacks these keys
UNSEEN_KEYS = ("par", "hint")  # of a hole
LOOK_KEYS = ("position", "heading")  # a look that only these have changed for is moved, and not made again
MOMENTS = np.arange(0, 6, 0.15).tolist()  # seconds, at which a moving thing's path is drawn


@dataclass
class Shown:
    """One thing of the course file. It has no parts if its keys are at fault."""

    kind: type[Obstacle]
    fields: Table
    parts: list[Obstacle] = field(default_factory=list)
    looks: list[ThingLook] = field(default_factory=list)

    def __post_init__(self) -> None:
        with contextlib.suppress(Exception):  # a mod can raise anything; the solver will say what is wrong
            parts = [part for part in parts_of(make(self.kind, self.fields)) if not is_shapeless(part)]
            self.parts = [part for part in parts if part.shape(0) and part.span(0)]

    def make_looks(self, parent: Solid) -> None:
        for part in self.parts:
            with contextlib.suppress(Exception):
                look = ThingLook(part, parent)
                self.looks.append(look)
                add_shade(look, 0)
                look.refresh(0, 0)

    def stand_on(self, layout: Layout | None) -> None:
        for look, part in zip(self.looks, self.parts, strict=False):
            shape = part.shape(0)
            look.put(shape.centre.at_height(TURF + base_of(part, layout)), shape.heading)

    @property
    def is_invisible(self) -> bool:
        if any(look.is_there for look in self.looks):
            return False
        return not any(isinstance(part, Structure) and part.floors() for part in self.parts)

    def wires(self, layout: Layout) -> list[Array]:
        """Lines round each part, and along the path that it moves on."""
        lines = []
        for part in self.parts:
            base = TURF + base_of(part, layout)
            lines.append(outline(part.shape(0), base))
            lines.append(joined_up([part.shape(time).centre.at_height(base) for time in MOMENTS]))
        return lines

    def is_like(self, other: "Shown") -> bool:
        """Whether the other's looks would do for this one."""
        differing = {
            key for key in {*self.fields, *other.fields} if self.fields.get(key) != other.fields.get(key)
        }
        has_one_place = not any(
            isinstance(value, list) for key, value in self.fields.items() if key != "position"
        )
        same_parts = self.kind is other.kind and len(self.parts) == len(other.parts)
        return same_parts and has_one_place and differing <= set(LOOK_KEYS)


def base_of(part: Obstacle, layout: Layout | None) -> float:
    """The height of the floor that a thing stands on."""
    if layout is None or layout.terrain is None:
        return 0.0
    if part in layout.bases:  # a structure would otherwise stand on its own floor
        return layout.bases[part]
    return standing_height(part, layout.terrain, wanted_height(part))


class HolePicture(Solid):
    def __init__(self) -> None:
        super().__init__()
        self.things: dict[TablePath, Shown] = {}
        self.layout = Layout.model_validate(STAND_IN)  # the last that could be built
        self.grounds: Grounds | None = None
        self.surroundings: Surroundings | None = None
        self.built_from: object = None
        self.landscape: object = None
        self.ball = BallLook()
        self.ball.shadow.parent = self.ball.parent = self

    def show_hole(
        self, hole: Table, things: dict[TablePath, tuple[type[Obstacle], Table]], is_live: bool
    ) -> None:
        """While a gesture `is_live`, the ground is left as it is, since building it takes several frames."""
        changed = self.match(things)
        structures = [one for one in self.things.values() if issubclass(one.kind, Structure)]
        hole = {
            key: value for key, value in hole.items() if key in Layout.model_fields and key not in UNSEEN_KEYS
        }
        if not is_live and self.built_from != (hole, structures):
            self.built_from = hole, structures
            changed = list(self.things.values())
            attempts = [(hole, structures), (hole, [])]  # each leaves out more of what may be at fault
            if not self.grounds:
                attempts.append(({}, []))
            for attempt in attempts:
                with contextlib.suppress(LevelError, ValueError, IndexError, ZeroDivisionError):
                    self.build_ground(*attempt)
                    break
        for one in changed:
            one.stand_on(self.layout)

    def match(self, things: dict[TablePath, tuple[type[Obstacle], Table]]) -> list[Shown]:
        """Keep the looks of unchanged things, wherever they now are in the file. Returns the other things."""
        old = list(self.things.values())
        new, changed = {}, []
        for path, (kind, fields) in things.items():
            index = next((n for n, one in enumerate(old) if one.kind is kind and one.fields == fields), None)
            if index is None:
                new[path] = Shown(kind, fields)
                changed.append(new[path])
            else:
                new[path] = old.pop(index)
        for one in changed:
            index = next((n for n, other in enumerate(old) if one.is_like(other)), None)
            if index is None:
                one.make_looks(self)
            else:
                one.looks = old.pop(index).looks
        for look in (look for one in old for look in one.looks):
            look.remove()
        self.things = new
        return changed

    def build_ground(self, hole: Table, structures: list[Shown]) -> None:
        layout = make(Layout, STAND_IN | hole)
        parts = [part for one in structures for part in one.parts]
        if sum(len(part.floors()) for part in parts if isinstance(part, Structure)) > MOST_FLOORS:
            raise LevelError("too many floors")
        build_terrain(layout, parts)
        if max(layout.bounds.size) > LONGEST_SIDE:
            raise LevelError("too long")
        groundwork = Groundwork(layout)
        grounds = Grounds(groundwork)
        if self.grounds:
            self.grounds.remove()
        if self.landscape != groundwork.landscape:
            if self.surroundings:
                self.surroundings.remove()
            Stage.current.set_lights(groundwork.world.light)
            self.surroundings = Surroundings(groundwork.world, groundwork.site, groundwork.land)
            self.landscape = groundwork.landscape
        self.layout, self.grounds = layout, grounds
        high, _, low, _ = grounds.base.corners()
        Stage.current.shadows.cover(low.at_height(0), high.at_height(grounds.tallest))

    def put_ends(self, tee: Vec, cup: Vec) -> None:
        """The ball and the flag follow the pointer at once, though the ground does not."""
        layout = self.layout
        self.ball.position = tee.at_height(TURF + RADIUS + layout.height_at(tee, layout.tee_height))
        self.ball.shadow.position = (tee.x, self.ball.y - RADIUS + 0.02, tee.z)
        if self.grounds:
            self.grounds.cup.position = cup.at_height(TURF + layout.height_at(cup, layout.cup_height))
