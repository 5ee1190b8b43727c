"""One hole in play: the shot, the roll, the obstacles and the cup."""

import itertools
import math
from collections.abc import Sequence
from copy import copy

from common.kinematics import ZERO, Shape, Vec, toward
from common.lab.tally import Tally
from common.scripting.game_object import home_of
from common.scripting.level import truncated
from common.simulation import STEP, Event, Physics, Point, Trial
from ramp_rally.entities import cup
from ramp_rally.entities.ball import GRAVITY, RADIUS, REST_SPEED, Ball, launch_speed
from ramp_rally.layout import Layout
from ramp_rally.rules.collisions import check_ball, move_on_the_flat
from ramp_rally.rules.height import follow_ride, may_rest, move_in_3d
from ramp_rally.rules.hole_state import READY, SHOT_PAUSE, HoleSnapshot, HoleState, Trip
from ramp_rally.rules.obstacle import Fixture, Ground, Obstacle
from ramp_rally.rules.obstacle_keeper import is_moving_hazard
from ramp_rally.rules.space import Space
from ramp_rally.terrain.floor import JOIN
from ramp_rally.terrain.ride import Ride

__all__ = ["Ball", "Fixture", "Ground", "Hole", "Layout", "Obstacle"]

TIRING_TIME = 6.5  # seconds into a turn, after which the ball is slowed more and more...
TIRING_DRAG = 4.0  # ...by this much more drag each second...
LONGEST_TURN = 9.5  # ...and when it is stopped, whatever keeps hitting it
STALL_TIME = 0.8  # seconds; a ball that is stuck on a slope for this long has stopped
REST_CLIMB = 1.0  # units/s; a ball that rises or falls faster than this is not stuck
PUSHED_SPEED = 1.2 * REST_SPEED  # units/s; push() leaves a ball no slower, so that its turn goes on
SINK_SPEED = 3.0  # units/s at which send() sinks the ball out of sight
REPLAY_DELAY = 1.0  # seconds

CUP_SHUT = "The cup does not count yet"
STUCK = "The ball is stuck, so it goes back"
ROLLING, DODGING = "Ball in play", "Ball in play — avoid the moving hazards"


class Hole(Space):
    def __init__(self, layout: Layout, obstacles: list[Obstacle], events: list[Event], seed: int = 0) -> None:
        super().__init__(obstacles, layout)
        self.events, self.seed = events, seed
        self.physics = Physics(GRAVITY)
        tee, self.cup_level = layout.tee_level, layout.cup_level
        self.state = HoleState(Ball(layout.tee, height=tee, floor=tee), layout.tee, shot_height=tee)
        self.came_from = layout.tee  # within a step: where the ball was before it rolled or was pushed
        self.shapes_before: dict[int, Shape] = {}  # within a step: of the obstacles that on_step() may move
        self.squeeze_tests = 0  # the work spent on finding room for the ball, which the solver counts
        self.tally: Tally | None = None  # only while the lab is measuring
        self.start_things()
        self.apply_changes()
        self.has_moving_hazards = any(map(is_moving_hazard, self.colliders.values()))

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
        return HoleSnapshot(self.state.copy(), self.things.snapshot())

    def restore(self, snapshot: HoleSnapshot) -> None:
        if snapshot.state.time != self.state.time:
            self.tally = None
        self.state = snapshot.state.copy()
        self.things.restore(snapshot.memory)
        self.apply_changes()

    def trial(self) -> "Hole":
        """A copy to try a shot on. Nothing that happens there is seen, heard or remembered."""
        self.apply_changes()
        trial = copy(self)
        trial.state, trial.events, trial.tally = self.state.copy(), [], None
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
            state.ended, state.rolling = True, False
            state.trip, self.ball.velocity = None, ZERO
            if outcome == "won":
                state.sunk_at, state.strokes = state.time, max(1, state.strokes)
            self.emit("cup" if outcome == "won" else "bonk")

    def emit(self, name: str, source: object = None, strength: float = 1.0) -> None:
        """Tell the screen that something has happened where the ball is."""
        x, y, z = self.ball.centre()
        self.events.append(Event(name, (x, y + (self.datum or 0), z), min(1.0, strength), source))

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
            self.mark_lie()
            self.say(DODGING if self.has_moving_hazards else ROLLING)
            self.emit("putt", strength=power)

    def mark_lie(self) -> None:
        """If the ball is lost, it will come back to where it is now."""
        if self.keeps(self.ball.position, self.ball.height):  # a hazard may be holding it over water
            self.state.shot_from, self.state.shot_height = self.ball.position, self.deck_under_ball()

    def push(self, acceleration: Vec) -> None:
        """Speed a rolling ball up for one step. Unless something blocks it, its turn does not end yet."""
        ball = self.ball
        way = toward(acceleration.heading)
        height = ball.height + (self.datum or 0)
        is_blocked = ball.velocity.length < 2 and not self.is_clear(ball.position + way * 0.05, height)
        was_put_back = ball.position == self.state.shot_from  # if it moved off, it might be lost again
        if self.state.rolling and not (is_blocked or was_put_back):
            before = ball.velocity
            ball.velocity += acceleration * STEP
            if ball.velocity.length < PUSHED_SPEED and acceleration.length > 1:  # it is turning back
                ball.velocity = way * PUSHED_SPEED
            if self.tally:
                self.tally.note("push", ball.velocity, before)

    def send(self, position: Vec, velocity: Vec, seconds: float, deck_height: float | None = None) -> None:
        """The ball sinks out of sight, and comes back somewhere else after a time."""
        state = self.state
        latest = state.shot_at + LONGEST_TURN if state.rolling else math.inf
        height = self.layout.height_at(position, deck_height)
        state.trip = Trip(position, velocity, min(state.time + seconds, latest), height)
        state.ride, self.ball.velocity = None, ZERO

    def ride(self, path: Sequence[Point], speed: float) -> None:
        """Hold the ball to a path of (x, height, z) points, until it leaves by either end."""
        points = [self.ball.position.at_height(self.ball.height), *path]
        points = [(x, y + (self.datum or 0), z) for x, y, z in points]
        apart = [b for a, b in itertools.pairwise(points) if math.dist(a, b) > 1e-6]
        if apart and self.state.rolling:
            self.state.ride = Ride((points[0], *apart), speed)

    def put_back(self) -> None:
        """End the turn where it began, with no penalty."""
        self.say(STUCK)
        self.place_ball(self.state.shot_from, ZERO, self.state.shot_height)
        self.state.rolling = False
        self.emit("pop")

    def replay(self, message: str) -> None:
        """The ball goes back to where it was hit from. That costs a stroke, unless it was pushed in."""
        if self.state.rolling:
            self.state.strokes += 1
            self.say(message)
        self.send(self.state.shot_from, ZERO, REPLAY_DELAY, self.state.shot_height)

    def place_ball(self, position: Vec, velocity: Vec, height: float = 0.0) -> None:
        """Place the ball. Obstacles there count as touched already, so a tunnel does not send it back."""
        state, near = self.state, self.nearby.at(position).obstacles
        state.touching = {
            key
            for key in near
            if self.colliders[key].shape(state.time).contact(position, RADIUS)
            and (not self.terrain or self.is_level_with(self.colliders[key], position, height))
        }
        floor = self.raised_by_obstacles(position)
        if self.terrain:
            floor = max(floor, self.terrain.under(position, height + RADIUS, state.time)[1])
        state.ball = Ball(position, velocity, max(height, floor), floor=floor)
        state.trip, state.ride, state.moved_at = None, None, state.time

    def step(self, waiting: bool = False) -> None:
        """While it is `waiting` for the round to begin, its things' on_step() is not called."""
        if self.is_trial and not Trial.depth:
            with Trial():
                self.step(waiting)
            return
        if self.tally:
            self.tally = self.tally.next_step()
        state = self.state
        state.time += STEP
        if self.with_hook("on_step") and not (waiting or self.is_over):
            self._step_things()
        if self.things.dirty:
            self.apply_changes()
        if state.trip and state.time >= state.trip.time:
            self.place_ball(state.trip.position, state.trip.velocity, state.trip.height)
            self.emit("pop")
        ball = state.ball
        ball.previous, ball.physics = ball.centre(), self.physics
        if state.ended:
            return
        if state.sunk_at is not None:
            ball.height -= self.cup_level  # swallow() counts from the floor that the cup is in
            cup.swallow(ball, self.layout.cup)
            ball.height += self.cup_level
        elif state.trip:
            out_of_sight = (ball.floor if self.terrain else 0) - 3 * RADIUS
            ball.height = max(ball.height - SINK_SPEED * STEP, out_of_sight)
        else:
            self._move_ball()

    def _step_things(self) -> None:
        self.apply_changes()
        stepping = self.with_hook("on_step")
        keys = {home.key for thing in stepping if (home := home_of(thing))} & self.colliders.keys()
        self.shapes_before = {key: self.colliders[key].shape(self.time - STEP) for key in keys}
        self.call("on_step")
        check_ball(self, stepping[0])

    def _move_ball(self) -> None:
        state, ball = self.state, self.state.ball
        turn_time = state.time - state.shot_at
        if state.touching and not self.in_play and any(self.colliders[key].solid for key in state.touching):
            ball.position = self.layout.tee  # each push starts from the tee, so none carries the ball off
        self.came_from = ball.position
        tiring = (turn_time - TIRING_TIME) * TIRING_DRAG if turn_time > TIRING_TIME else 0.0
        if state.ride:
            follow_ride(self)
            slope = ZERO
        elif self.terrain:
            move_in_3d(self, self.terrain, tiring)
            slope = state.slope + self.slope_of_obstacles()
        else:
            slope = move_on_the_flat(self, tiring)
        if state.trip or state.ended:
            return
        if ball.velocity.length >= REST_SPEED or (self.terrain and abs(ball.climb) > REST_CLIMB):
            state.moved_at = state.time
        self._check_turn_end(slope, turn_time)

    def _check_turn_end(self, slope: Vec, turn_time: float) -> None:
        """Sink the ball if the cup takes it, or end the turn if it has stopped."""
        state, ball = self.state, self.state.ball
        stalled, is_time_up = state.time - state.moved_at > STALL_TIME, turn_time >= LONGEST_TURN
        on_cups_floor = not (state.ride or (self.terrain and abs(ball.floor - self.cup_level) > JOIN))
        in_cup = on_cups_floor and cup.takes(ball, self.layout.cup)
        if in_cup and self.in_play and self.may_win:
            state.rolling, state.sunk_at = False, state.time
            self.emit("cup")
        elif not state.rolling:
            return
        elif on_cups_floor and cup.rattles(ball, self.layout.cup):
            self.emit("lip", strength=0.7)
        elif state.ride or (self.terrain and not may_rest(self, self.terrain, is_time_up)):
            if is_time_up or (stalled and not ball.grounded):
                self.put_back()
        elif is_time_up and not (ball.grounded or ball.physics.gravity):  # it would never come down
            self.put_back()
        elif ball.has_stopped(slope) or (stalled and ball.grounded) or is_time_up:
            # A ball that was put back stops at once, and keeps the message that says why.
            if ball.position != state.shot_from or state.message in (ROLLING, DODGING):
                self.say(CUP_SHUT if in_cup else READY)
            state.rolling, ball.velocity = False, ZERO
