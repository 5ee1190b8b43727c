"""The base class of every link, and how its ends are written."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field, PlainSerializer, PlainValidator

from common import theme
from common.scripting.game_object import GameObject, home_of
from common.simulation import Point
from common.stage import Model, box, lathe, sphere
from common.things import LARGEST, Color, Positive
from drop_dummy.body import Body
from drop_dummy.link.constraints import LONGEST, Distance, Pivot, Strength
from drop_dummy.parts import are_numbers
from drop_dummy.vector import Vector

EXAMPLE = '[[0, 9, 0], "bob"]'
BREAKS_AT = 4  # times its load, for a link that the player makes breakable
ANCHOR_COLOR, STUD_COLOR = "#46526e", "#e8eefa"


class End(NamedTuple):
    """One end of a link. With no body, `at` is a fixed point in the arena."""

    body: Any = None  # a body, or its name
    at: Point | None = None  # from the body's position, or from the middle of its part, in its own axes
    part: str | int | None = None  # a name such as "left hand", or a number counted from 1
    rotation: Point | None = None  # in a saved scene: how the axes of a hinge or a weld lie at this end

    @property
    def mass(self) -> float:
        """The kg of its body. It is 0 for scenery, a fixed point or a name."""
        return sum(part.mass for part in self.body.assembly().parts) if isinstance(self.body, Body) else 0


def read_end(value: Any) -> End:
    if isinstance(value, dict):
        if unknown := sorted(value.keys() - set(End._fields)):
            raise ValueError(f'has the unknown key "{unknown[0]}" (an end has body, at and part)')
        value = End(**value)
    if not isinstance(value, End):
        value = End(value) if isinstance(value, str | Body) else End(at=value)
    body, at, part, rotation = value
    if not isinstance(body, str | Body | None) or (body is None and (at is None or part is not None)):
        raise ValueError('has an end with no body: give its name, as in {body = "cart", at = [0.5, 0, 0]}')
    if not isinstance(part, str | int | None) or isinstance(part, bool):
        raise ValueError('has a part that is neither a name such as "left hand" nor a whole number')
    for numbers in (at, rotation):
        if numbers is not None and not (are_numbers(numbers, 3) and max(map(abs, numbers)) <= LARGEST):
            raise ValueError(f"should each be a name or a place of three numbers, as in {EXAMPLE}")
    return End(body, point_or_none(at), part, point_or_none(rotation))


def point_or_none(numbers: Any) -> Any:
    return None if numbers is None else tuple(map(float, numbers))


def read_ends(value: Any) -> tuple[End, End]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"should be two ends, as in {EXAMPLE}")
    return read_end(value[0]), read_end(value[1])


def write_ends(ends: Sequence[End]) -> list[Any]:
    """The ends as a scene file has them, each in its shortest form."""
    tables = [{key: value for key, value in end._asdict().items() if value is not None} for end in ends]
    return [next(iter(table.values())) if len(table) == 1 else table for table in tables]


@cache
def tube(radius: float, length: float = 1.0, sides: int = 6) -> Model:
    """A cylinder with open ends, which join up with the next one's."""
    return lathe([(radius, 0), (radius, length)], sides)


@cache
def knob(radius: float) -> Model:
    return sphere(radius, 6)


@cache
def anchor_block() -> Model:
    """A steel block with a stud on each side."""
    bolt = lathe([(0, -0.25), (0.1, -0.21), (0.1, 0.21), (0, 0.25)], 6).painted(STUD_COLOR)
    block = box(0.36, 0.36, 0.36).moved(y=-0.18).painted(ANCHOR_COLOR)
    return Model.joined([block, bolt, bolt.turned(x=90), bolt.turned(z=90)])


class Link(GameObject):
    """Anything that joins two things. Each kind has a file in entities/."""

    ends: Annotated[Any, PlainValidator(read_ends), PlainSerializer(write_ends)]
    strength: Strength | None = None  # newtons; it snaps under a greater force
    name: str = ""
    color: Color | None = None  # without one, it takes the next of its kind's `colors`

    colors: ClassVar[Annotated[tuple[Color, ...], Field(min_length=1)]] = (theme.WHITE,)
    key: ClassVar[str] = ""  # the letter that chooses its tool
    label: ClassVar[str] = ""  # on its button, if not the class's name
    hint: ClassVar[str] = "Drag from a thing to another, to the floor, or up into the air"
    sound: ClassVar[str] = "tack"  # when the player makes one
    piece_length: ClassVar[Positive] = 1.0  # units; the height of the model that look() gives

    def constraint(self, level: Any) -> Distance | Pivot:
        """How it holds its ends. It is asked again whenever the link changes, or one of its keys does."""
        return Distance(0, LONGEST)

    def listens_to(self) -> tuple[str, ...]:
        """The keys that constraint() looks for in `level.held_keys`."""
        return ()

    def on_snap(self, level: Any) -> None:
        """Called when its strength gives out, just before it is removed."""

    def choices(self, level: Any) -> dict[str, dict[str, Any]]:
        """The buttons that a click on it shows, each with the scene keys that it sets."""
        if self.strength:
            return {"Unbreakable": {"strength": None}}
        weight = max(End(body).mass for body in self.bodies) * max(level.physics.gravity, 1)
        return {"Breakable": {"strength": min(round(BREAKS_AT * max(weight, abs(self.tension))) + 1, 1e7)}}

    def look(self) -> Any:
        """A Model of one piece, standing on the origin. Copies are laid end to end, and stretched to fit."""
        return tube(0.06, self.piece_length)

    def end_look(self) -> Model | None:
        """A Model for each end that is on a body. On an axle, it stands outward from each tip."""
        return knob(0.12)

    def anchor_look(self) -> Model | None:
        """A Model for a fixed point. It keeps its own colours."""
        return anchor_block()

    @classmethod
    def joining(cls, first: End, second: End) -> Self:
        """Make the link that this kind's tool makes."""
        return cls(ends=(first, second))

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "strength" and value is not None and not (are_numbers([value], 1) and value > 0):
            raise ValueError(f"strength is set to {value!r}, which should be a number more than 0, or None")
        if name == "ends" and home_of(self):
            raise ValueError("a link's ends cannot change: remove() it, and add() another")
        super().__setattr__(name, value)

    # These describe it as it is now, in the arena.

    @property
    def bodies(self) -> tuple[Body | None, ...]:
        """The body at each end, or None for a fixed point."""
        return tuple(actor and actor.body for actor in level_of(self).actors_of(self))

    @property
    def places(self) -> tuple[Vector, ...]:
        return tuple(Vector(*place) for place in level_of(self).tie_of(self).places())

    @property
    def middle(self) -> Vector:
        first, second = self.places
        return (first + second) / 2

    @property
    def force(self) -> Vector:
        """Its force on the second end in the last step, in newtons. That on the first is the opposite."""
        return Vector(*level_of(self).tie_of(self).force.tolist())

    @property
    def tension(self) -> float:
        """The size of that force. It is below 0 for a rod or a spring that pushes."""
        return level_of(self).tie_of(self).tension()

    @property
    def energy(self) -> float:
        """The joules that its stretch has stored."""
        return level_of(self).tie_of(self).energy()

    @property
    def angle(self) -> float:
        """The degrees that a hinge has turned since it was made, from -180 to 180."""
        return level_of(self).tie_of(self).angle()


def level_of(link: Link) -> Any:
    if not (home := home_of(link)) or not home.level:
        raise ValueError(f"this {type(link).__name__} is not in the arena: ask level.has(link) first")
    return home.level
