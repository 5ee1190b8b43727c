"""Collides the ball with a hole's obstacles and rails, and calls the obstacles' touch() and carry()."""

import math
from typing import TYPE_CHECKING

from common.faults import ModError
from common.kinematics import ZERO, Contact, Shape, Vec, slowed, surface_velocity
from common.simulation import STEP
from ramp_rally.entities.ball import DRAG, FRICTION, GRAVITY, RADIUS, launch_speed
from ramp_rally.rules.obstacle import RAIL_BOUNCE, Obstacle
from ramp_rally.rules.squeeze import Squeeze

if TYPE_CHECKING:
    from ramp_rally.rules.hole import Hole

TOUCH_GAP = 0.05  # units; a touch lasts until the ball is this far away again
LONGEST_SLIDE = 1.0  # units; an obstacle that a hook moves further in one step has jumped, and gives no knock
HARDEST_KNOCK = 500.0  # units/s; the ball never leaves an obstacle faster than this
SOFTEST_KNOCK = 1.0  # units/s; a gentler one against a rail makes no sound
GENTLE = 0.05  # of the ball's speed, in a step


def move_on_the_flat(hole: "Hole", extra_drag: float) -> Vec:
    """One step on a hole with no height. Returns the slope under the ball."""
    state, ball = hole.state, hole.state.ball
    slope = hole.slope_of_obstacles() if ball.floor else ZERO
    if state.rolling:
        roll(hole, slope, extra_drag)
    pushed = collide_with_obstacles(hole)
    if collide_with_rails(hole) or pushed:
        find_room(hole, ball.height)
    if not (state.trip or state.ended):
        ball.fall(hole.raised_by_obstacles(ball.position) if state.touching else 0.0)
    return slope


def roll(hole: "Hole", slope: Vec, extra_drag: float) -> None:
    """Roll the ball for a step, and tell the lab how drag and friction each slow it."""
    ball = hole.state.ball
    if hole.tally:
        gravity, drag, friction, _ = ball.physics
        dragged = slowed(ball.velocity, DRAG * drag + extra_drag)
        hole.tally.note("drag", dragged, ball.velocity)
        hole.tally.note("friction", slowed(dragged, 0, FRICTION * friction * gravity / GRAVITY))
    ball.roll(slope, extra_drag=extra_drag)


def find_room(hole: "Hole", height: float) -> None:
    """Move a ball that has been pushed to where it fits, if it could have rolled there."""
    squeeze = Squeeze(hole, hole.came_from, height)
    hole.ball.position = squeeze.way_out(hole.ball.position)
    hole.squeeze_tests += squeeze.tests


def collide_with_obstacles(hole: "Hole") -> bool:
    """Collide the ball with the obstacles. Returns whether it had to be pushed out of one."""
    state, ball = hole.state, hole.state.ball
    pushed, touched = False, state.touching
    state.touching = set()
    for key in hole.nearby.at(ball.position).obstacles:
        if (obstacle := hole.colliders.get(key)) is None:
            continue  # an earlier one has just removed it
        shape = obstacle.shape(state.time)
        near = shape.contact(ball.position, RADIUS + TOUCH_GAP)
        if not near or state.trip or state.ride:
            continue
        if not hole.is_level_with(obstacle, ball.position, ball.height):
            continue
        if hole.terrain:
            hole.measure_from(hole.base_of(obstacle))
        try:
            if key in touched and not obstacle.solid:
                carry(hole, hole.things[key])
            elif contact := shape.contact(ball.position, RADIUS):
                if obstacle.solid and state.rolling and ball.hops_off(obstacle.span(state.time)[1], contact):
                    hole.emit("rail", strength=0.4)
                    continue
                pushed |= obstacle.solid
                contact = contact._replace(velocity=obstacle_velocity(hole, key, shape))
                collide(hole, hole.things[key], contact, is_new=key not in touched)
            elif key not in touched:
                continue
        finally:
            if hole.terrain:
                hole.measure_from(None)
        state.touching.add(key)
        hole.apply_changes()
        check_ball(hole, obstacle)
    return pushed


def obstacle_velocity(hole: "Hole", key: int, shape: Shape) -> Vec:
    before = hole.shapes_before.get(key)
    if before is None or math.dist(before.centre, shape.centre) > LONGEST_SLIDE:
        before = hole.colliders[key].shape(hole.time - STEP)
    return surface_velocity(before, shape, hole.ball.position)


def collide(hole: "Hole", obstacle: Obstacle, contact: Contact, is_new: bool) -> None:
    ball, rolling = hole.ball, hole.state.rolling
    if obstacle.solid:
        ball.position += contact.normal * contact.depth
    if rolling and is_new:
        before = ball.position
        obstacle.touch(ball, contact, hole)
        allow_jump_from(hole, before)
    if rolling and obstacle.solid and hole.has(obstacle) and not hole.state.ride:
        ball.bounce(contact, restitution=0)  # whatever touch() did, the ball must go no further in
        ball.velocity = ball.velocity.capped(HARDEST_KNOCK)
    carry(hole, obstacle)


def carry(hole: "Hole", obstacle: Obstacle) -> None:
    if hole.in_play and not hole.state.trip and hole.has(obstacle):
        before, tally = hole.ball.position, hole.tally
        if tally:
            tally.velocity = hole.ball.velocity
        obstacle.carry(hole.ball, hole)
        allow_jump_from(hole, before)
        if tally:  # sand and ice change the speed by a small share, as a drag does
            is_gentle = math.dist(tally.velocity, hole.ball.velocity) <= GENTLE * tally.velocity.length
            tally.note("drag" if is_gentle else "push", hole.ball.velocity)


def allow_jump_from(hole: "Hole", before: Vec) -> None:
    """An obstacle that sets the ball's position, as a teleporter would, may take it past a wall."""
    now = hole.ball.position
    if math.dist(before, now) > RADIUS and hole.layout.contains(now):
        hole.came_from = now


def collide_with_rails(hole: "Hole") -> bool:
    """Collide the ball with the rails, at any height. Returns whether it had to be pushed off one."""
    ball, pushed = hole.state.ball, False
    for rail in hole.nearby.at(ball.position).rails:
        if contact := rail.contact(ball.position, RADIUS):
            if (impact := contact.closing_speed(ball.velocity)) > SOFTEST_KNOCK:
                hole.emit("rail", strength=impact / launch_speed(1))
            ball.position += contact.normal * contact.depth
            ball.bounce(contact, RAIL_BOUNCE)
            pushed = True
    return pushed


def check_ball(hole: "Hole", suspect: Obstacle) -> None:
    if not math.isfinite(hole.ball.position.length + hole.ball.velocity.length):
        raise ModError.at(type(suspect), "it left the ball's speed or place NaN or infinite")
