"""Questions about a hole as it is now: where a ball fits, what it would meet, and what it would lie on."""

import math

from common.kinematics import ZERO, Segment, Shape, Vec
from ramp_rally.entities.ball import RADIUS, Ball
from ramp_rally.rules.hole_state import HoleState
from ramp_rally.rules.obstacle import Obstacle
from ramp_rally.rules.obstacle_keeper import ObstacleKeeper
from ramp_rally.rules.squeeze import SNUG
from ramp_rally.terrain.floor import JOIN, LOWEST_BRIDGE, Slice
from ramp_rally.terrain.terrain import VOID


class Space(ObstacleKeeper):
    state: HoleState
    datum: float | None = None  # within touch() or carry(): the height of the floor that the thing is on

    @property
    def ball(self) -> Ball:
        return self.state.ball

    @property
    def time(self) -> float:
        return self.state.time

    def measure_from(self, datum: float | None) -> None:
        """Count the ball's height from a deck, where things then work as on the fairway. None ends that."""
        ball = self.ball
        lower = (datum or 0) - (self.datum or 0)
        ball.height -= lower
        ball.floor -= lower
        self.datum = datum

    def place(self, thing: Obstacle) -> None:
        if self.datum is not None and thing.deck_height is None:
            thing.deck_height = self.datum  # it is on the same floor as the thing that has added it
        super().place(thing)

    def is_level_with(self, obstacle: Obstacle, point: Vec, height: float) -> bool:
        """Whether a ball at a height would meet an obstacle, and not pass under it or over it."""
        bottom, top = obstacle.span(self.state.time)
        if self.terrain:
            base = self.base_of(obstacle)
            next_floor = base + LOWEST_BRIDGE - JOIN
            if top == math.inf and self.terrain.under(point, height + RADIUS)[1] > next_floor:
                return False  # a thing with no top ends at the next floor
            height -= base
        return bottom < height + 2 * RADIUS and height < top

    def deck_under_ball(self) -> float:
        return self.terrain.under(self.ball.position, self.ball.height + RADIUS)[1] if self.terrain else 0.0

    def raised_by_obstacles(self, point: Vec) -> float:
        """The height to which the obstacles that the ball touches raise it at a point."""
        touching = self.state.touching
        if self.terrain:
            lifts = ((one.lift(point), one) for one in map(self.colliders.__getitem__, touching))
            return max((lift + self.base_of(one) for lift, one in lifts if lift), default=VOID)
        return max(self.colliders[key].lift(point) for key in touching) if touching else 0.0

    def slope_of_obstacles(self) -> Vec:
        """How much an obstacle under the ball rises for each unit to the right, and each unit away."""
        ball, floor = self.state.ball, self.raised_by_obstacles
        if not (self.state.touching and ball.floor and ball.grounded):
            return ZERO
        here = ball.position
        lowest = self.deck_under_ball() if self.terrain else VOID
        if self.terrain and floor(here) <= lowest:
            return ZERO
        nudges = Vec(0.01, 0), Vec(0, 0.01)
        return Vec(*((max(lowest, floor(here + by)) - max(lowest, floor(here - by))) / 0.02 for by in nudges))

    def walls_near(self, point: Vec, height: float) -> list[Slice]:
        walls = self.terrain.walls_near(point) if self.terrain else ()
        return [Slice(wall, height + RADIUS, self.time) for wall in walls]

    def solids_near(self, point: Vec, height: float) -> list[Shape | Segment | Slice]:
        """The rails, walls and solid shapes that a ball at a point and a height might be touching."""
        keys, rails = self.nearby.at(point)
        time, near = self.state.time, [self.colliders[key] for key in keys]
        solids = [one.shape(time) for one in near if one.solid and self.is_level_with(one, point, height)]
        return [*solids, *(self.walls_near(point, height) if self.terrain else rails)]

    def has_room(self, point: Vec, height: float) -> bool:
        """Whether a ball may be at a point: on a flat hole's fairway, or else anywhere but in a floor."""
        if self.terrain:
            return self.terrain.ceiling(point, height + RADIUS, self.time) >= height + RADIUS + SNUG
        return self.layout.contains(point)

    def is_clear(self, point: Vec, height: float = 0.0) -> bool:
        """Whether a ball fits at a point, and is not in anything solid."""
        in_something = any(shape.contact(point, SNUG) for shape in self.solids_near(point, height))
        return not in_something and self.has_room(point, height)

    def can_lie(self, point: Vec, height: float = 0.0) -> bool:
        """Whether a ball fits at a point, and would stay there."""
        return self.is_clear(point, height) and self.keeps(point, height)

    def keeps(self, point: Vec, height: float) -> bool:
        """Whether a ball at a point is over a floor that keeps still, and nothing there takes it away."""
        near = [self.colliders[key] for key in self.nearby.at(point).obstacles]
        if self.terrain:
            facet, floor = self.terrain.under(point, height + RADIUS, self.time)
            if not facet or facet.slab.rise:
                return False
            near = [one for one in near if abs(self.base_of(one) - floor) < RADIUS]
        return not any(one.swallows(point) for one in near)
