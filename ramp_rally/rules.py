"""One hole in play: the shot, the roll, the obstacles and the cup."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import Field

from common.faults import ModError
from common.kinematics import ZERO, Box, Contact, Outline, Shape, Vec, surface_velocity, toward
from common.simulation import STEP, Event
from common.stage import Solid
from common.things import Thing
from ramp_rally.entities import cup
from ramp_rally.entities.ball import RADIUS, Ball, launch_speed

__all__ = ["Ball", "Hole", "Layout", "Obstacle"]

FAIRWAY = Box(ZERO, Vec(22, 48))  # unless a hole gives its own
RAIL_BOUNCE = 0.78  # speed out for each unit of speed in
SHOT_PAUSE = 0.4  # seconds from one shot until the next is allowed
TIRING_TIME = 6.5  # seconds into a turn, after which the ball is slowed more and more...
TIRING_DRAG = 4.0  # ...by this much more drag each second...
LONGEST_TURN = 9.5  # ...and when it is stopped, whatever keeps hitting it
TOUCH_GAP = 0.05  # units; a touch lasts until the ball is this far away again

READY = "Drag from the ball to shoot"
ROLLING = "Ball in play — avoid the moving hazards"


class Obstacle(Thing):
    """Anything on a hole besides the ball and the cup. Each kind has a file in entities/."""

    solid: ClassVar[bool] = True  # if not, the ball passes through its shape, and touch() still hears of it

    def shape(self, time: float) -> Shape:
        """Where it is. To move, give different answers at different times."""
        raise NotImplementedError

    def touch(self, ball: Ball, contact: Contact, hole: "Hole") -> None:
        """A rolling ball has just met its shape."""
        ball.bounce(contact, RAIL_BOUNCE)

    def lift(self, point: Vec) -> float:
        """How far it raises a ball at a point. Only asked while the ball touches its shape."""
        return 0.0

    def look(self) -> Solid:
        """What it looks like, at the origin and with a heading of 0. The game keeps it on the shape."""
        raise NotImplementedError

    def animate(self, look: Solid, time: float) -> None:
        """Called in each frame."""


class Layout(Thing):
    """A [[hole]] in a course file."""

    par: Annotated[int, Field(ge=1, le=99)]
    tee: Vec
    cup: Vec
    fairway: Annotated[list[Vec], Field(min_length=3, max_length=200)] = FAIRWAY.corners()

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.fairway)


@dataclass
class HoleState:
    ball: Ball
    message: str = READY
    time: float = 0.0  # seconds since the hole began
    strokes: int = 0
    rolling: bool = False  # a turn is under way
    shot_at: float = -SHOT_PAUSE
    sunk_at: float | None = None
    touching: set[int] = field(default_factory=set)  # obstacles, by their place in the list


class Hole:
    def __init__(self, layout: Layout, obstacles: list[Obstacle], events: list[Event]) -> None:
        self.layout, self.obstacles, self.events = layout, obstacles, events
        self.state = HoleState(Ball(layout.tee))

    @property
    def ball(self) -> Ball:
        return self.state.ball

    @property
    def can_shoot(self) -> bool:
        state = self.state
        return not state.rolling and state.sunk_at is None and state.time - state.shot_at >= SHOT_PAUSE

    def emit(self, name: str, source: object = None, strength: float = 1.0) -> None:
        """Tell the screen that something has happened where the ball is."""
        self.events.append(Event(name, self.ball.centre(), min(1.0, strength), source))

    def say(self, message: str) -> None:
        """Show a message in the bar at the bottom."""
        self.state.message = message

    def shoot(self, heading: float, power: float) -> None:
        if self.can_shoot:
            self.ball.velocity = toward(heading) * launch_speed(power)
            self.state.strokes += 1
            self.state.rolling = True
            self.state.shot_at = self.state.time
            self.say(ROLLING)
            self.emit("putt", strength=power)

    def carry_on(self, old: Any) -> None:
        """After a reload. The ball stays where it lay if it still fits there, or else goes to the tee."""
        state, was = self.state, old.state
        state.time, state.shot_at, state.strokes = was.time, was.shot_at, was.strokes
        position, shapes = Vec(*was.ball.position), [thing.shape(was.time) for thing in self.obstacles]
        if was.sunk_at is not None:
            state.ball, state.sunk_at = Ball(self.layout.cup), was.sunk_at
        elif was.strokes and math.isfinite(position.length) and self.is_clear(position, shapes):
            velocity = Vec(*was.ball.velocity)
            state.ball = Ball(position, velocity if math.isfinite(velocity.length) else ZERO, was.ball.height)
            state.rolling, state.message = was.rolling, was.message
            state.touching = {
                number for number, shape in enumerate(shapes) if shape.contact(position, RADIUS)
            }

    def step(self) -> None:
        state, ball = self.state, self.ball
        state.time += STEP
        ball.previous = ball.centre()
        if state.sunk_at is not None:
            cup.swallow(ball, self.layout.cup)
            return

        turn_time = state.time - state.shot_at
        slope = self._slope()
        if state.rolling:
            ball.roll(slope, extra_drag=max(0.0, turn_time - TIRING_TIME) * TIRING_DRAG)
        shapes = [obstacle.shape(state.time) for obstacle in self.obstacles]
        pushed = self._meet_obstacles(shapes)
        if self._meet_rails() or pushed:
            self._get_clear(shapes)
        ball.fall(self._floor(ball.position))

        if cup.takes(ball, self.layout.cup):
            state.rolling, state.sunk_at = False, state.time
            self.emit("cup")
        elif state.rolling and cup.rattles(ball, self.layout.cup):
            self.emit("lip", strength=0.7)
        elif state.rolling and (ball.has_stopped(slope) or turn_time >= LONGEST_TURN):
            state.rolling, ball.velocity = False, ZERO
            self.say(READY)

    def _floor(self, point: Vec) -> float:
        return max((self.obstacles[number].lift(point) for number in self.state.touching), default=0.0)

    def _slope(self) -> Vec:
        """How much the floor under the ball rises for each unit to the right, and each unit away."""
        if not self.ball.floor or not self.ball.grounded:
            return ZERO
        here, nudges = self.ball.position, (Vec(0.01, 0), Vec(0, 0.01))
        return Vec(*((self._floor(here + nudge) - self._floor(here - nudge)) / 0.02 for nudge in nudges))

    def _meet_obstacles(self, shapes: list[Shape]) -> bool:
        """Returns whether the ball had to be pushed out of one."""
        state, ball = self.state, self.ball
        pushed = False
        for number, (obstacle, shape) in enumerate(zip(self.obstacles, shapes, strict=True)):
            if not shape.contact(ball.position, RADIUS + TOUCH_GAP):
                state.touching.discard(number)
            elif contact := shape.contact(ball.position, RADIUS):
                velocity = surface_velocity(obstacle.shape(state.time - STEP), shape, ball.position)
                contact = contact._replace(velocity=velocity)
                if obstacle.solid:
                    ball.position += contact.normal * contact.depth
                    pushed = True
                if state.rolling and number not in state.touching:
                    obstacle.touch(ball, contact, self)
                    if not math.isfinite(ball.position.length + ball.velocity.length):
                        raise ModError.at(
                            type(obstacle), "touch() left the ball's speed or place NaN or infinite"
                        )
                if state.rolling and obstacle.solid:
                    ball.bounce(contact, restitution=0)  # however it was answered, it goes no further in
                state.touching.add(number)
        return pushed

    def _meet_rails(self) -> bool:
        """Returns whether the ball had to be pushed off one."""
        ball, pushed = self.ball, False
        for rail in self.layout.outline.edges:
            if contact := rail.contact(ball.position, RADIUS):
                if (impact := contact.closing_speed(ball.velocity)) > 1:
                    self.emit("rail", strength=impact / launch_speed(1))
                ball.position += contact.normal * contact.depth
                ball.bounce(contact, RAIL_BOUNCE)
                pushed = True
        return pushed

    def is_clear(self, point: Vec, shapes: list[Shape]) -> bool:
        """Whether a ball fits at a point: on the fairway, and not in anything solid."""
        solids = [shape for obstacle, shape in zip(self.obstacles, shapes, strict=True) if obstacle.solid]
        outline = self.layout.outline
        return outline.contains(point) and not any(
            shape.contact(point, RADIUS - 0.001) for shape in (*solids, *outline.edges)
        )

    def _get_clear(self, shapes: list[Shape]) -> None:
        """A ball that is squeezed between two things pops out at the nearest place where it fits."""
        for turn in range(2000):
            spot = self.ball.position + toward(turn * 137.5) * (0.08 * turn**0.5)  # an even spiral
            if self.is_clear(spot, shapes):
                self.ball.position = spot
                return
        self.ball.position = self.layout.tee
