"""What the three simulations have in common: a fixed step, events and snapshots.

A simulation opens no window, reads no key or clock and plays no sound. Commands go in; state and
events come out. That is why tests can run the very code that players do.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import ContextDecorator
from typing import Any, Generic, NamedTuple, TypeVar

STEP = 1 / 120  # seconds
LONGEST_FRAME = 0.1  # seconds; below 10 frames a second the game slows down instead of falling behind

AT_REST = 0.005  # m/s; a body that is slower reads as 0.00
FORCES = ("weight", "contact", "friction", "tension", "spring", "pivot", "drag", "push")  # the lab's kinds
DIALS = {  # the name and the unit of each of the lab's sliders
    "gravity": ("Gravity", "m/s²"),
    "drag": ("Air drag", "× as made"),
    "friction": ("Friction", "× as made"),
    "bounce": ("Bounce", "× as made"),
}

Point = tuple[float, float, float]  # x to the right, y up, z away from the camera
State = TypeVar("State")
Progress = dict[str, Any]  # only what JSON can hold


class Trial(ContextDecorator):
    """Rules that run inside `with Trial():` are only being tried out: nothing may be seen or heard."""

    depth = 0

    def __enter__(self) -> None:
        Trial.depth += 1

    def __exit__(self, *error: object) -> None:
        Trial.depth -= 1


def in_trial() -> bool:
    return Trial.depth > 0


class Starts:
    """Counts the times that a level's things have been started. The Entities that hooks made go at each."""

    count = 0

    @classmethod
    def note(cls) -> None:
        if not in_trial():
            cls.count += 1


class Event(NamedTuple):
    """Something that happened, which the game turns into sound or effects."""

    name: str
    place: Point = (0, 0, 0)
    strength: float = 1.0  # from 0 to 1
    source: object = None  # the thing that it happened to


class Reading(NamedTuple):
    """What the lab measures of one body. A unit of length counts as a metre."""

    name: str  # no other body has it, and this one keeps it
    position: Point  # of its centre of mass
    velocity: Point
    kinetic: float  # joules
    potential: float  # from gravity, and its share of what springs hold


class Dynamics(NamedTuple):
    """What the open lab measures of one body, besides its Reading. docs/teach/lab-data.md explains each."""

    mass: float  # kg
    angle: float  # degrees
    forces: Mapping[str, Point]  # newtons by kind, as means over the last two steps; one left out is 0
    rest: str = ""  # the kind of any force that those have missed; "" if only its weight is known yet
    elastic: float = 0.0  # joules: the part of its potential energy that is in springs


class Setting(NamedTuple):
    """A number that an experiment depends on, which a workbook lists."""

    owner: str  # the name of a body or a link, or "" for the whole level
    name: str
    value: float
    unit: str


class Measurement(NamedTuple):
    readings: list[Reading]
    dynamics: list[Dynamics]  # one for each reading
    work: float = 0.0  # a running count of the joules that have been put in from outside
    is_driven: bool = True  # whether that count may have missed some; if so, any gain of energy was put in


def climb_angle(velocity: Point) -> float:
    """The degrees above the horizontal at which a body moves. At rest it is 0."""
    x, y, z = velocity
    return math.degrees(math.atan2(y, math.hypot(x, z))) if math.hypot(x, y, z) > AT_REST else 0.0


class Physics(NamedTuple):
    """What the lab's sliders set. All but gravity multiply each thing's own value, so 1 leaves it as made."""

    gravity: float  # m/s²
    drag: float = 1.0
    friction: float = 1.0
    bounce: float = 1.0

    def bouncy(self, restitution: float) -> float:
        """A restitution times the bounce slider. It stops at 1, unless it was already more than that."""
        return min(restitution * self.bounce, max(restitution, 1.0))


class Simulation(ABC, Generic[State]):
    starts_paused = False
    variant = ""  # a way of playing a level that has a best result of its own, such as a seed
    dials: tuple[str, ...] = Physics._fields  # the lab's sliders that this game uses

    def __init__(self, physics: Physics) -> None:
        self.usual = self.physics = physics  # as the level has it, and as it is now
        self.events: list[Event] = []
        self.assisted = False  # time or the physics were changed, so this run sets no record
        # Counts the player's actions. An autosave follows each, and one in the past replaces the future.
        self.commands = 0
        self.watched = ""  # the name of the body that the lab has chosen, which is measured with most care
        self.is_thorough = False  # whether every body is measured with that care, however slow that is

    @property
    @abstractmethod
    def time(self) -> float:
        """Seconds since the last restart. It is part of a snapshot."""

    @property
    def speed(self) -> float:
        """Simulated seconds for each real one. It is less than 1 in a game's own slow motion."""
        return 1.0

    @property
    def on_record(self) -> bool:
        """Whether a run is under way that could still set a record."""
        return False

    @property
    def is_flat(self) -> bool:
        """Whether the lab treats the game as played on level ground, with no heights to measure."""
        return "gravity" not in self.dials

    def tune(self, physics: Physics) -> None:
        """Change the laws of nature. Restarts and snapshots leave them as they are."""
        self.physics = physics

    @abstractmethod
    def readings(self) -> list[Reading]:
        """A reading for each body that can move."""

    @abstractmethod
    def measure(self) -> Measurement:
        """The readings, with all else that the lab shows. It may slow the next few steps, to measure them."""

    def lab_settings(self) -> list[Setting]:
        """The sliders' values, and any others that a workbook should list."""
        return [
            Setting("", DIALS[dial][0], getattr(self.physics, dial), DIALS[dial][1]) for dial in self.dials
        ]

    @abstractmethod
    def step(self) -> None:
        """Move on by STEP seconds."""

    @abstractmethod
    def restart(self) -> None:
        """Go back to the beginning."""

    @abstractmethod
    def snapshot(self) -> State:
        """A copy of everything that changes during play."""

    @abstractmethod
    def restore(self, state: State) -> None:
        """Take a snapshot back. It can be restored again later."""

    def replay(self, state: State) -> None:
        """Restore a snapshot for the timeline. Override it to keep a way of watching, such as slow motion."""
        self.restore(state)

    @abstractmethod
    def summary(self) -> str:
        """How things stand, in one line."""

    @abstractmethod
    def resume_after_reload(self, old: Any, level_changed: bool) -> None:
        """After a reload: take the player's place from the simulation before, as far as it still fits.

        That one was made by the old code. Copy plain values out of it, and keep none of its objects.
        """

    def identity(self) -> str:
        """All of the level that decides how it plays, as text. Records are kept under a hash of it.

        It leaves out names, hints, colours and the file's layout, and must stay the same in later releases.
        """
        return ""

    def progress(self) -> Progress | None:
        """What to autosave, as a copy that later steps leave alone. None if there is nothing to lose."""
        return None

    def resume(self, progress: Progress) -> None:
        """Go back to an autosave of this level. If it cannot be used, raise ValueError and change nothing."""
        raise ValueError("this game has no autosave")

    def close(self) -> None:
        """Called when the simulation is replaced, to free memory that Python would be slow to collect."""

    def take_events(self) -> list[Event]:
        """The events since the last call."""
        events = self.events.copy()
        self.events.clear()
        return events


class Clock:
    """Cuts frames of any length into steps of one length."""

    def __init__(self) -> None:
        self.blend = 0.0  # the share of a step that is left over: draw things this far past their last place

    def steps(self, frame_seconds: float, speed: float = 1.0) -> Iterator[int]:
        """Count off the steps that are due after a frame."""
        due = self.blend + min(frame_seconds, LONGEST_FRAME) * speed / STEP
        whole = math.floor(due + 1e-6)  # so that rounding cannot make 2 steps into 1.999999
        self.blend = max(0.0, due - whole)
        return iter(range(whole))
