"""One hole in play: the shot, the roll, the obstacles and the cup."""

import math
from copy import copy, deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from common.faults import ModError
from common.kinematics import ZERO, Contact, Segment, Shape, Vec, surface_velocity, toward
from common.scripting.game_object import home_of
from common.scripting.level import truncated
from common.scripting.store import Memory
from common.simulation import STEP, Event, Physics, Trial
from ramp_rally.entities import cup
from ramp_rally.entities.ball import GRAVITY, RADIUS, REST_SPEED, Ball, launch_speed
from ramp_rally.layout import Layout
from ramp_rally.rules.obstacle import RAIL_BOUNCE, Fixture, Ground, Obstacle
from ramp_rally.rules.obstacle_keeper import ObstacleKeeper
from ramp_rally.rules.squeeze import SNUG, Squeeze

__all__ = ["Ball", "Fixture", "Ground", "Hole", "Layout", "Obstacle"]

SHOT_PAUSE = 0.4  # seconds from one shot until the next is allowed
TIRING_TIME = 6.5  # seconds into a turn, after which the ball is slowed more and more...
TIRING_DRAG = 4.0  # ...by this much more drag each second...
LONGEST_TURN = 9.5  # ...and when it is stopped, whatever keeps hitting it
STALL_TIME = 0.8  # seconds; a ball that is stuck on a slope for this long has stopped
TOUCH_GAP = 0.05  # units; a touch lasts until the ball is this far away again
SINK_SPEED = 3.0  # units/s at which send() sinks the ball out of sight
REPLAY_DELAY = 1.0  # seconds
LONGEST_SLIDE = 1.0  # units; an obstacle that a hook moves further in one step has jumped, and gives no knock
HARDEST_KNOCK = 500.0  # units/s; the ball never leaves an obstacle faster than this

READY = "Drag from the ball to shoot"
CUP_SHUT = "The cup does not count yet"
ROLLING = "Ball in play — avoid the moving hazards"


class Trip(NamedTuple):
    """Where a ball that is out of sight will come back, how fast and when."""

    position: Vec
    velocity: Vec
    time: float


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


class HoleSnapshot(NamedTuple):
    state: HoleState
    memory: Memory


class Hole(ObstacleKeeper):
    def __init__(self, layout: Layout, obstacles: list[Obstacle], events: list[Event], seed: int = 0) -> None:
        super().__init__(obstacles, layout.rails)
        self.layout, self.events, self.seed = layout, events, seed
        self.physics = Physics(GRAVITY)
        self.state = HoleState(Ball(layout.tee), layout.tee)
        self.came_from = layout.tee  # within a step: where the ball was before it rolled or was pushed
        self.shapes_before: dict[int, Shape] = {}  # within a step: of the obstacles that on_step() may move
        self.squeeze_tests = 0  # the work spent on finding room for the ball, which the solver counts
        self.start_things()
        self.apply_changes()

    @property
    def ball(self) -> Ball:
        return self.state.ball

    @property
    def time(self) -> float:
        return self.state.time

    @property
    def strokes(self) -> int:
        return self.state.strokes

    @property
    def is_over(self) -> bool:
        """Whether the ball has been sunk, or a thing has ended the hole."""
        return self.state.sunk_at is not None or self.state.ended

    @property
    def can_shoot(self) -> bool:
        state = self.state
        return not (state.rolling or state.trip or self.is_over) and state.time - state.shot_at >= SHOT_PAUSE

    @property
    def in_play(self) -> bool:
        """Whether the first stroke has been played. Until then, the ball can only be pushed aside."""
        return self.state.strokes > 0 or self.state.rolling

    def snapshot(self) -> HoleSnapshot:
        return HoleSnapshot(deepcopy(self.state), self.things.snapshot())

    def restore(self, snapshot: HoleSnapshot) -> None:
        self.state = deepcopy(snapshot.state)
        self.things.restore(snapshot.memory)
        self.apply_changes()

    def trial(self) -> "Hole":
        """A copy to try a shot on. Nothing that happens there is seen, heard or remembered."""
        self.apply_changes()
        trial = copy(self)
        trial.state, trial.events = deepcopy(self.state), []
        trial.copy_things_from(self)
        trial.colliders = self.first_colliders
        trial.apply_changes()
        return trial

    def apply_changes(self) -> None:
        if self.things.dirty:
            super().apply_changes()
            self.state.touching &= self.colliders.keys()

    def _end(self, outcome: str, message: str) -> None:
        """A hole that is won counts its strokes so far, and at least one."""
        if not self.is_over:
            super()._end(outcome, message)
            state = self.state
            state.ended, state.rolling, state.trip, self.ball.velocity = True, False, None, ZERO
            if outcome == "won":
                state.sunk_at, state.strokes = state.time, max(1, state.strokes)
            self.emit("cup" if outcome == "won" else "bonk")

    def emit(self, name: str, source: object = None, strength: float = 1.0) -> None:
        """Tell the screen that something has happened where the ball is."""
        self.events.append(Event(name, self.ball.centre(), min(1.0, strength), source))

    def say(self, message: str) -> None:
        """Show a message in the bar at the bottom."""
        self.state.message = truncated(message)

    def shoot(self, heading: float, power: float) -> None:
        if self.can_shoot:
            state = self.state
            self.ball.velocity = toward(heading) * launch_speed(power)
            state.strokes += 1
            state.rolling = True
            state.shot_at = state.moved_at = state.time
            if not self._is_swallowed(self.ball.position):  # a hazard may be holding it over water
                state.shot_from = self.ball.position
            self.say(ROLLING)
            self.emit("putt", strength=power)

    def send(self, position: Vec, velocity: Vec, seconds: float) -> None:
        """The ball sinks out of sight, and comes back somewhere else after a time."""
        state = self.state
        latest = state.shot_at + LONGEST_TURN if state.rolling else math.inf
        state.trip, self.ball.velocity = Trip(position, velocity, min(state.time + seconds, latest)), ZERO

    def replay(self, message: str) -> None:
        """The ball goes back to where it was hit from. That costs a stroke, unless it was pushed in."""
        if self.state.rolling:
            self.state.strokes += 1
            self.say(message)
        self.send(self.state.shot_from, ZERO, REPLAY_DELAY)

    def resume_after_reload(self, was: Any) -> None:
        """Copy the state from before a reload. The ball stays if it still fits, or else goes to the tee."""
        state = self.state
        state.time, state.shot_at, state.strokes = was.time, was.shot_at, was.strokes
        coming = was.trip or was.ball  # a ball that is out of sight comes back at once
        position, velocity = Vec(*coming.position), Vec(*coming.velocity)
        height, state.ended = 0.0 if was.trip else was.ball.height, was.ended
        if was.sunk_at is not None:
            state.ball, state.sunk_at = Ball(self.layout.cup), was.sunk_at
        elif was.strokes and math.isfinite(position.length) and self.is_clear(position, height):
            self._place_ball(position, velocity if math.isfinite(velocity.length) else ZERO, height)
            self.ball.climb = 0.0 if was.trip else was.ball.climb
            state.rolling, state.message = was.rolling, was.message
            if self.can_lie(Vec(*was.shot_from)):
                state.shot_from = Vec(*was.shot_from)

    def _place_ball(self, position: Vec, velocity: Vec, height: float = 0.0) -> None:
        """Place the ball. Obstacles there count as touched already, so a tunnel does not send it back."""
        state, near = self.state, self.nearby.at(position).obstacles
        state.touching = {
            key for key in near if self.colliders[key].shape(state.time).contact(position, RADIUS)
        }
        floor = self._floor(position)
        state.ball = Ball(position, velocity, max(height, floor), floor=floor)
        state.trip, state.moved_at = None, state.time

    def step(self, waiting: bool = False) -> None:
        """While it is `waiting` for the round to begin, its things' on_step() is not called."""
        if self.is_trial and not Trial.depth:
            with Trial():
                self.step(waiting)
            return
        state = self.state
        state.time += STEP
        if self.with_hook("on_step") and not (waiting or self.is_over):
            self._step_things()
        if self.things.dirty:
            self.apply_changes()
        if state.trip and state.time >= state.trip.time:
            self._place_ball(state.trip.position, state.trip.velocity)
            self.emit("pop")
        ball = state.ball
        ball.previous, ball.physics = ball.centre(), self.physics
        if state.ended:
            return
        if state.sunk_at is not None:
            cup.swallow(ball, self.layout.cup)
        elif state.trip:
            ball.height = max(ball.height - SINK_SPEED * STEP, -3 * RADIUS)
        else:
            self._move_ball()

    def _step_things(self) -> None:
        self.apply_changes()
        stepping = self.with_hook("on_step")
        keys = {home.key for thing in stepping if (home := home_of(thing))} & self.colliders.keys()
        self.shapes_before = {key: self.colliders[key].shape(self.time - STEP) for key in keys}
        self.call("on_step")
        self._check_ball(stepping[0])

    def _check_ball(self, suspect: Obstacle) -> None:
        if not math.isfinite(self.ball.position.length + self.ball.velocity.length):
            raise ModError.at(type(suspect), "it left the ball's speed or place NaN or infinite")

    def _move_ball(self) -> None:
        state, ball = self.state, self.state.ball
        turn_time = state.time - state.shot_at
        if not self.in_play and any(self.colliders[key].solid for key in state.touching):
            ball.position = self.layout.tee  # each push starts from the tee, so none carries the ball off
        self.came_from, slope = ball.position, self._slope()
        if state.rolling:
            ball.roll(slope, extra_drag=max(0.0, turn_time - TIRING_TIME) * TIRING_DRAG)
        pushed = self._collide_with_obstacles()
        if self._collide_with_rails() or pushed:
            squeeze = Squeeze(self, self.came_from)
            ball.position = squeeze.way_out(ball.position)
            self.squeeze_tests += squeeze.tests
        if state.trip or state.ended:
            return
        ball.fall(self._floor(ball.position))
        if ball.velocity.length >= REST_SPEED:
            state.moved_at = state.time

        stalled = ball.grounded and state.time - state.moved_at > STALL_TIME
        if self.in_play and cup.takes(ball, self.layout.cup) and self.may_win:
            state.rolling, state.sunk_at = False, state.time
            self.emit("cup")
        elif state.rolling and cup.rattles(ball, self.layout.cup):
            self.emit("lip", strength=0.7)
        elif state.rolling and (ball.has_stopped(slope) or stalled or turn_time >= LONGEST_TURN):
            # A ball that was put back stops at once, and keeps the message that says why.
            if ball.position != state.shot_from or state.message == ROLLING:
                self.say(CUP_SHUT if cup.takes(ball, self.layout.cup) else READY)
            state.rolling, ball.velocity = False, ZERO

    def _floor(self, point: Vec) -> float:
        touching = self.state.touching
        return max(self.colliders[key].lift(point) for key in touching) if touching else 0.0

    def _slope(self) -> Vec:
        """How much the floor under the ball rises for each unit to the right, and each unit away."""
        if not self.ball.floor or not self.ball.grounded:
            return ZERO
        here, nudges = self.ball.position, (Vec(0.01, 0), Vec(0, 0.01))
        return Vec(*((self._floor(here + nudge) - self._floor(here - nudge)) / 0.02 for nudge in nudges))

    def _level_with(self, obstacle: Obstacle, height: float) -> bool:
        bottom, top = obstacle.span(self.state.time)
        return bottom < height + 2 * RADIUS and height < top

    def _collide_with_obstacles(self) -> bool:
        """Collide the ball with the obstacles. Returns whether it had to be pushed out of one."""
        state, ball = self.state, self.state.ball
        pushed, touched = False, state.touching
        state.touching = set()
        for key in self.nearby.at(ball.position).obstacles:
            if (obstacle := self.colliders.get(key)) is None:
                continue  # an earlier one has just removed it
            shape = obstacle.shape(state.time)
            near = shape.contact(ball.position, RADIUS + TOUCH_GAP)
            if not near or state.trip or not self._level_with(obstacle, ball.height):
                continue
            if key in touched and not obstacle.solid:
                self._carry(self.things[key])
            elif contact := shape.contact(ball.position, RADIUS):
                if obstacle.solid and state.rolling and ball.hops_off(obstacle.span(state.time)[1], contact):
                    self.emit("rail", strength=0.4)
                    continue
                pushed |= obstacle.solid
                contact = contact._replace(velocity=self._surface_velocity(key, shape))
                self._collide(self.things[key], contact, is_new=key not in touched)
            elif key not in touched:
                continue
            state.touching.add(key)
            self.apply_changes()
            self._check_ball(obstacle)
        return pushed

    def _surface_velocity(self, key: int, shape: Shape) -> Vec:
        before = self.shapes_before.get(key)
        if before is None or math.dist(before.centre, shape.centre) > LONGEST_SLIDE:
            before = self.colliders[key].shape(self.time - STEP)
        return surface_velocity(before, shape, self.ball.position)

    def _collide(self, obstacle: Obstacle, contact: Contact, is_new: bool) -> None:
        ball, rolling = self.ball, self.state.rolling
        if obstacle.solid:
            ball.position += contact.normal * contact.depth
        if rolling and is_new:
            before = ball.position
            obstacle.touch(ball, contact, self)
            self._allow_jump_from(before)
        if rolling and obstacle.solid and self.has(obstacle):
            ball.bounce(contact, restitution=0)  # whatever touch() did, the ball must go no further in
            ball.velocity = ball.velocity.capped(HARDEST_KNOCK)
        self._carry(obstacle)

    def _carry(self, obstacle: Obstacle) -> None:
        if self.in_play and not self.state.trip and self.has(obstacle):
            before = self.ball.position
            obstacle.carry(self.ball, self)
            self._allow_jump_from(before)

    def _allow_jump_from(self, before: Vec) -> None:
        """An obstacle that sets the ball's position, as a teleporter would, may take it past a wall."""
        now = self.ball.position
        if math.dist(before, now) > RADIUS and self.layout.contains(now):
            self.came_from = now

    def _collide_with_rails(self) -> bool:
        """Collide the ball with the rails, at any height. Returns whether it had to be pushed off one."""
        ball, pushed = self.state.ball, False
        for rail in self.nearby.at(ball.position).rails:
            if contact := rail.contact(ball.position, RADIUS):
                if (impact := contact.closing_speed(ball.velocity)) > 1:
                    self.emit("rail", strength=impact / launch_speed(1))
                ball.position += contact.normal * contact.depth
                ball.bounce(contact, RAIL_BOUNCE)
                pushed = True
        return pushed

    def solids_near(self, point: Vec, height: float) -> list[Shape | Segment]:
        """The rails and the solid shapes that a ball at a point and a height might be touching."""
        keys, rails = self.nearby.at(point)
        near = map(self.colliders.__getitem__, keys)
        solids = [o.shape(self.state.time) for o in near if o.solid and self._level_with(o, height)]
        return [*solids, *rails]

    def is_clear(self, point: Vec, height: float = 0.0) -> bool:
        """Whether a ball fits at a point: on the fairway, and not in anything solid."""
        in_something = any(shape.contact(point, SNUG) for shape in self.solids_near(point, height))
        return not in_something and self.layout.contains(point)

    def can_lie(self, point: Vec) -> bool:
        """Whether a ball fits at a point, and would stay there."""
        return self.is_clear(point) and not self._is_swallowed(point)

    def _is_swallowed(self, point: Vec) -> bool:
        return any(self.colliders[key].swallows(point) for key in self.nearby.at(point).obstacles)
