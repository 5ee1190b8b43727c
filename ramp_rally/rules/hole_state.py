"""Everything that changes while a hole is played. A snapshot is a copy of this, with the things' memory."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from common.kinematics import ZERO, Vec
from common.scripting.store import Memory
from ramp_rally.entities.ball import Ball
from ramp_rally.terrain.ride import Ride

SHOT_PAUSE = 0.4  # seconds from one shot until the next is allowed
READY = "Drag from the ball to shoot"


class Trip(NamedTuple):
    """Where a ball that is out of sight will come back, how fast and when."""

    position: Vec
    velocity: Vec
    time: float
    height: float = 0.0  # of the floor there


@dataclass
class HoleState:
    ball: Ball
    shot_from: Vec
    message: str = READY
    time: float = 0.0  # seconds since the hole began
    strokes: int = 0
    rolling: bool = False  # a turn is under way
    shot_at: float = -SHOT_PAUSE
    moved_at: float = 0.0  # when the ball last had some speed
    sunk_at: float | None = None
    ended: bool = False  # by a thing, with win() or lose()
    trip: Trip | None = None
    touching: set[int] = field(default_factory=set)  # obstacles, by their keys
    shot_height: float = 0.0  # of the floor at shot_from
    slope: Vec = ZERO  # of the deck or track under a rolling ball
    ride: Ride | None = None

    def copy(self) -> "HoleState":
        """Only the ball and the set can be changed in place, so only they need copies of their own."""
        return replace(self, ball=deepcopy(self.ball), touching=set(self.touching))


class HoleSnapshot(NamedTuple):
    state: HoleState
    memory: Memory
