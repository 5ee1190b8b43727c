"""Everything that changes during a run. A snapshot is a copy of this."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from common.kinematics import Vec
from common.scripting.game_object import Key
from common.scripting.store import Memory
from ragdoll_maze.entities.ragdoll import Ragdoll
from ragdoll_maze.grid import Cell, Spot, Way

Slide = tuple[tuple[float, Vec], ...]  # the times at which a piece is drawn at each place on its way


class Trip(NamedTuple):
    """A teleport in progress: the ragdoll vanishes at one place, and appears at another."""

    vanish_at: Vec
    began: float


class Glide(NamedTuple):
    """A push or a flight in progress."""

    start: Vec
    end: Vec
    began: float
    seconds: float
    height: float  # 0 for a push
    way: Way


class Aim(NamedTuple):
    """The next cell that pilot.py is walking to, and the time at which it gives that up."""

    cell: Cell
    until: float


@dataclass
class State:
    doll: Ragdoll
    spot: Spot  # during a trip, this is the destination
    time: float = 0.0  # seconds since the maze appeared
    elapsed: float = 0.0  # seconds on the player's clock, which starts at the first move
    won: bool = False
    touching: set[Key] = field(default_factory=set)
    found: dict[str, float] = field(default_factory=dict)  # when each thing in the bag was picked up
    trip: Trip | None = None
    landed: float = -math.inf  # when the last trip ended
    round: int = 1  # which maze this is, in a level that has many
    moves: int = 0  # how many times the ragdoll has moved from one cell to the next
    aim: Aim | None = None
    # These are only for a puzzle maze: see puzzle_play.py.
    glide: Glide | None = None
    leaning: tuple[Way | None, float] = (None, 0.0)  # on a crate: which way, and for how many seconds
    pushes: int = 0
    next_tick: float = math.inf
    spot_before: Spot | None = None  # the board's last move began here
    changed_at: float = -math.inf  # and at this time
    slides: dict[Cell, Slide] = field(default_factory=dict)  # by each moving piece's home
    steps_back: tuple[Spot, ...] = ()
    memory: Memory | None = field(default=None, compare=False)  # only in a snapshot: what the tiles remember
