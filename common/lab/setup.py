"""What the lab shows. A lesson chooses it, and the lab's buttons change it. The defaults are simple."""

import difflib
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from common.lab.quantities import QUANTITIES
from common.simulation import Point
from common.things import Number, Thing, should_be

MOST_READOUTS = 12
MOST_GRAPHS = 3
MOST_CURVES = 5  # on one graph
MOST_BODIES = 4  # that are compared
MOST_GATES = 4
USUAL_READOUTS = ("x", "height", "z", "speed", "acceleration", "mass", "kinetic", "potential", "total")


def as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def at_most(count: int) -> AfterValidator:
    def check(items: tuple[object, ...]) -> tuple[object, ...]:
        if len(items) > count:
            raise ValueError(f"has a list of {len(items)}, and there is room for {count}")
        return items

    return AfterValidator(check)


def check_key(key: str) -> str:
    if key not in QUANTITIES:
        guesses = difflib.get_close_matches(key.lower(), QUANTITIES, n=1)
        hint = f'did you mean "{guesses[0]}"?' if guesses else "there are " + ", ".join(QUANTITIES)
        raise ValueError(f'has "{key}", which the lab does not measure ({hint})')
    return key


def check_units(keys: tuple[str, ...]) -> tuple[str, ...]:
    if len({QUANTITIES[key].unit for key in keys}) != 1:
        raise ValueError(f"has [{', '.join(keys)}], but the quantities on a graph must have one unit")
    return keys


def check_length(places: tuple[Point, ...]) -> tuple[Point, ...]:
    if places[0] in places[1:]:
        raise ValueError("has the same place twice")
    return places


Key = Annotated[str, AfterValidator(check_key)]  # of a quantity in quantities.py, such as "speed" or "px"
Curves = Annotated[
    tuple[Key, ...], BeforeValidator(as_list), AfterValidator(check_units), at_most(MOST_CURVES)
]
Arrow = Literal["velocity", "acceleration", "momentum", "forces", "net force", "components"]
Dial = Literal["gravity", "drag", "friction", "bounce"]
Place = tuple[Number, Number, Number]  # x, y and z, in metres
Line = Annotated[
    tuple[Place, Place], should_be("two places, such as [[0, 0, 0], [0, 5, 0]]"), AfterValidator(check_length)
]
Corner = Annotated[
    tuple[Place, Place, Place],
    should_be("three places: its centre, and the end of each arm"),
    AfterValidator(check_length),
]


class LabSetup(Thing):
    """In a lesson: [lab]. Give it to Lab.apply() after the level has been opened."""

    chosen: str = ""  # the name of the body that is measured at first, or "Whole system"
    # Bodies to show side by side, in the read-outs and the graphs. With none, the chosen body is shown.
    bodies: Annotated[tuple[str, ...], at_most(MOST_BODIES)] = ()
    readouts: Annotated[tuple[Key, ...], at_most(MOST_READOUTS)] = USUAL_READOUTS
    # Each graph is a key, or a list of keys that have the same unit.
    graphs: Annotated[tuple[Curves, ...], at_most(MOST_GRAPHS)] = (
        ("height",),
        ("speed",),
        ("kinetic", "potential", "total"),
    )
    last_run: bool = True  # whether the run before is left faint on the graphs
    arrows: tuple[Arrow, ...] = ("velocity", "acceleration")  # "components" splits the velocity into x, y, z
    trail: bool = True
    side_view: bool = False  # in Drop Dummy: flat, with x to the right and y up
    in_view: tuple[Place, ...] = ()  # in Drop Dummy: places to keep in the picture, besides the bodies
    grid: bool | None = None  # unless it is given, the side view has one
    ruler: Line | None = None
    protractor: Corner | None = None
    gates: Annotated[tuple[Line, ...], at_most(MOST_GATES)] = ()  # light gates
    colliders: bool = False
    axes: bool = False
    game_buttons: bool = False  # whether the game's own panels and buttons stay on the stage
    sliders: tuple[Dial, ...] = ("gravity", "drag", "friction", "bounce")
    # What a pupil may change of the chosen body, or of a rope, a rod or a spring on it.
    # "speed" and "angle" are those of its launch, and any other is a key of the level file.
    changes: tuple[str, ...] = ("mass", "speed", "angle", "friction", "bounce", "length", "stiffness")

    @property
    def has_grid(self) -> bool:
        return self.side_view if self.grid is None else self.grid
