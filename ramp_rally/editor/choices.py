"""What the palette offers, and how each choice is put on a hole."""

import inspect
import itertools
import math
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from common.editor.palette import Choice
from common.folders import PACK, layer_of
from common.inspector.keys import keys_of, tidy
from common.kinematics import ZERO, Vec
from common.stage import Model, Solid, loft
from common.words import capitalised
from ramp_rally.editor.picture import Shown
from ramp_rally.editor.places import USUAL_HEIGHT, sample_of
from ramp_rally.rules import Obstacle, Paving, Structure
from ramp_rally.view.groundwork import MATERIALS

FAIRWAY, ISLAND = "the fairway", "an island"  # no kind of thing has a space in its name
FAIRWAY_ICON = (
    "line 4,20 4,12 8,9 14,9 14,4; line 10,20 10,15 17,15 20,12 20,4; line 4,20 10,20; line 14,4 20,4"
)
ISLAND_ICON = "line 3,20 3,11 11,11 11,20 3,20; ring 17,8,4.5"
GAP_ICON = "line 2,9 8,9 8,15 2,15; line 22,9 16,9 16,15 22,15"
HINTS = {
    FAIRWAY: "Draw a line from the tee to the cup, or draw round a shape",
    ISLAND: "Draw round another piece of fairway",
    "corners": "Draw round its shape, or just tap",
    "points": "Draw its way. An end on a deck climbs up to that.",
    "start": "Drag from one end to the other",
}


def is_drawn(choice: str, kinds: Mapping[str, type[Obstacle]]) -> bool:
    return choice in (FAIRWAY, ISLAND) or (choice in kinds and bool(HINTS.keys() & keys_of(kinds[choice])))


def track_through(places: list[Vec], onto_floor: Callable[[Vec], list[float]]) -> list[list[float]]:
    """A track's points. Its ends join the floors there. With both on the ground, it rises in the middle."""
    if len(places) == 2:
        places = [places[0], places[0].blended(places[1], 0.5), places[1]]
    first, last = onto_floor(places[0]), onto_floor(places[-1])
    along = list(itertools.accumulate(map(math.dist, places, places[1:])))
    bump = 0 if first[2] or last[2] else min(USUAL_HEIGHT, round(along[-1] / 8, 1))
    heights = [round(first[2] + (last[2] - first[2]) * length / along[-1], 1) + bump for length in along[:-1]]
    return [first, *([*place, height] for place, height in zip(places[1:-1], heights, strict=True)), last]


def pose(kind: type[Obstacle], stand: Solid) -> None:
    """Put a sample on a stand, for its picture. The game draws floors, so these get plain ones."""
    shown = Shown(kind, tidy(sample_of(kind, ZERO)))
    shown.make_looks(stand)
    shown.stand_on(None)
    for floor in (floor for part in shown.parts if isinstance(part, Structure) for floor in part.floors()):
        rings = [[(x, -0.3, z) for x, _, z in floor.corners], list(floor.corners)]
        block = Model.joined([loft(rings), loft([ring[::-1] for ring in rings])]).painted(MATERIALS["rail"])
        Solid(block.painted(floor.color or MATERIALS["fairway"], block.normals[:, 1] > 0.5), parent=stand)


def palette(kinds: Mapping[str, type[Obstacle]]) -> dict[str, list[Choice]]:
    ground = [
        Choice(FAIRWAY, "Fairway", icon=FAIRWAY_ICON, hint=HINTS[FAIRWAY]),
        Choice(ISLAND, "Island", icon=ISLAND_ICON, hint=HINTS[ISLAND]),
    ]
    groups: dict[str, list[Choice]] = {"From mods": [], "Draw": ground, "Things": [], "Height": []}
    for kind, name in {kind: name for name, kind in kinds.items()}.items():
        title = capitalised(name.replace("_", " "))
        hints = [HINTS[key] for key in keys_of(kind) if key in HINTS]
        hint = hints[0] if hints else f"Tap where the {title.lower()} goes"
        icon = GAP_ICON if issubclass(kind, Paving) else "puzzle"
        if layer_of(Path(inspect.getfile(kind))) != PACK:
            group = "From mods"
        elif issubclass(kind, Structure):
            group = "Height"
        else:
            group = "Draw" if hints else "Things"
        groups[group].append(Choice(name, title, partial(pose, kind), icon, hint))
    return groups
