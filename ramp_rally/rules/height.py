"""Moves the ball on a hole that has height: over slopes, through the air, and off walls and ceilings."""

import math
from typing import TYPE_CHECKING

from common.kinematics import ZERO, Vec
from common.simulation import STEP
from ramp_rally.entities.ball import DRAG, LANDING_BOUNCE, RADIUS, TOP_SPEED, Ball, launch_speed
from ramp_rally.rules.collisions import SOFTEST_KNOCK, collide_with_obstacles, find_room, roll
from ramp_rally.rules.obstacle import RAIL_BOUNCE
from ramp_rally.terrain.floor import FOOT, Facet, Wall
from ramp_rally.terrain.terrain import Terrain

if TYPE_CHECKING:
    from ramp_rally.rules.hole import Hole

RAIL_HOLD = 1.0  # units above its floor up to which a rail holds a ball in, so that a hop does not lose it
SOFTEST_LANDING = 3.0  # units/s; a gentler one gives no bounce
SHARPEST_FOLD = 0.4  # the sine of the angle between two floors that a rolling ball follows with no loss
OVERLAP = 0.03  # units by which the ball may be in a wall before it counts as jammed
OUT_OF_BOUNDS = 3.0  # units beyond the rectangle round the hole
FELL = "Over the edge! One penalty stroke, and play it again"


def may_rest(hole: "Hole", terrain: Terrain, is_time_up: bool) -> bool:
    """Whether the turn may end where the ball is: not in the air, nor on a moving floor until time is up."""
    ball = hole.state.ball
    facet, _ = terrain.under(ball.position, ball.height + RADIUS, hole.time)
    if facet and is_time_up:
        return ball.height < ball.floor + RADIUS
    return bool(ball.grounded and facet and not facet.slab.rise)


def move_in_3d(hole: "Hole", terrain: Terrain, extra_drag: float) -> None:
    """Roll or fly, meet the obstacles, fall, and then meet the walls."""
    state, ball = hole.state, hole.state.ball
    start = ball.position, ball.height
    grounded, climb = ball.grounded, ball.climb
    if state.rolling and grounded:
        facet, _ = terrain.under(ball.position, ball.height + RADIUS, state.time)
        if facet and (facet.slab.floor.color or not state.touching):  # sand or ice covers a smooth floor
            extra_drag -= DRAG * ball.physics.drag * (1 - facet.slab.floor.drag)
        roll(hole, hole.slope_of_obstacles(), extra_drag)
    elif state.rolling:
        ball.velocity = ball.velocity.capped(TOP_SPEED)
        ball.position += ball.velocity * STEP
    pushed = collide_with_obstacles(hole)
    if state.trip or state.ended or state.ride:
        return
    if pushed:
        find_room(hole, start[1])
    fall(hole, terrain, is_rolling=state.rolling and grounded and ball.climb == climb)
    for _ in range(3):  # in a corner, one wall pushes the ball into the next
        if not collide_with_walls(hole, terrain):
            break
        settle(ball, floor_under(hole, terrain)[1])
    else:
        pushed = True
    if is_jammed(hole, terrain, pushed):  # it goes back to where the step began
        ball.position, ball.height = start
        ball.velocity, ball.climb = ball.velocity * -LANDING_BOUNCE, 0.0
        settle(ball, floor_under(hole, terrain)[1])
        if is_jammed(hole, terrain, True):  # a floor has moved onto it
            hole.put_back()
    if not state.rolling:
        ball.velocity = ZERO
    away, size = ball.position - terrain.bounds.centre, terrain.bounds.size
    if ball.height <= FOOT or max(abs(away.x) - size.x / 2, abs(away.z) - size.z / 2) > OUT_OF_BOUNDS:
        hole.emit("fall")
        hole.replay(FELL)


def floor_under(hole: "Hole", terrain: Terrain) -> tuple[Facet | None, float]:
    """The facet under the ball, and its height when it rests there. On an obstacle there is no facet."""
    ball = hole.state.ball
    facet, height = terrain.under(ball.position, ball.height + RADIUS, hole.state.time)
    if facet and facet.slope is not ZERO:  # a ball touches a slope a little to one side, so it sits higher
        height += RADIUS * (math.hypot(1, *facet.slope) - 1)
    if hole.state.touching and facet and (raised := hole.raised_by_obstacles(ball.position)) > height:
        return None, raised
    return facet, height


def settle(ball: Ball, floor: float) -> None:
    ball.floor, ball.height = floor, max(ball.height, floor)


def fall(hole: "Hole", terrain: Terrain, is_rolling: bool) -> None:
    """Gravity, and the push of the floor. On a slope the two together speed the ball downhill."""
    state, ball = hole.state, hole.state.ball
    facet, floor = floor_under(hole, terrain)
    was = state.slope
    state.slope = facet.slope if facet and state.rolling else ZERO
    ball.climb = max(-TOP_SPEED, ball.climb)
    if not facet:  # an obstacle, or nothing at all
        ball.floor = max(ball.floor, floor - RADIUS) if floor > FOOT else floor
        ball.fall(floor)
        return
    normal = (-state.slope.x, 1.0, -state.slope.z)
    rise = facet.slab.rise
    if is_rolling and state.slope != was and abs(ball.height - floor) < RADIUS:
        # It keeps to the floor over a crest and through a dip, and keeps its speed.
        speed = math.hypot(*ball.velocity, ball.climb)
        if abs(into := closing_speed(ball, normal)) < speed * SHARPEST_FOLD:
            kick(ball, normal, into)
            set_speed(ball, speed)
            ball.height = floor - ball.climb * STEP
    gravity = ball.physics.gravity
    ball.floor = floor
    ball.climb -= gravity * STEP
    ball.height += ball.climb * STEP
    if ball.height <= floor + 1e-6:
        ball.height = floor
        floor_speed = (rise(state.time) - rise(state.time - STEP)) / STEP if rise else 0
        into = closing_speed(ball, normal) + floor_speed
        lands = into > SOFTEST_LANDING + gravity * STEP and not is_rolling
        restitution = ball.physics.bouncy(LANDING_BOUNCE) if lands else 0
        kick(ball, normal, max(0.0, into) * (1 + restitution))
        if lands:
            hole.emit("rail", strength=into / launch_speed(1))
    else:  # it is in the air, and may hit a bridge from below
        highest = terrain.ceiling(ball.position, floor + RADIUS, state.time) - 2 * RADIUS
        if floor <= highest < ball.height < highest + RADIUS:
            ball.height, ball.climb = highest, min(ball.climb, ball.climb * -LANDING_BOUNCE)


def closing_speed(ball: Ball, normal: tuple[float, float, float]) -> float:
    """How fast the ball moves against a direction, which need not have a length of 1."""
    x, y, z = normal
    return -(ball.velocity.x * x + ball.climb * y + ball.velocity.z * z) / math.hypot(x, y, z)


def kick(ball: Ball, normal: tuple[float, float, float], speed: float) -> None:
    """Add some speed along a direction."""
    x, y, z = normal
    speed /= math.hypot(x, y, z)
    ball.velocity, ball.climb = ball.velocity + Vec(x, z) * speed, ball.climb + y * speed


def set_speed(ball: Ball, speed: float) -> None:
    if now := math.hypot(*ball.velocity, ball.climb):
        ball.velocity, ball.climb = ball.velocity * (speed / now), ball.climb * (speed / now)


def collide_with_walls(hole: "Hole", terrain: Terrain) -> bool:
    """Returns whether the ball had to be pushed out of one."""
    state, ball, pushed = hole.state, hole.state.ball, False
    for wall in terrain.walls_near(ball.position):
        x, y, z, top = wall.offset(ball.position, ball.height + RADIUS, state.time)
        reach, aside = RADIUS + wall.radius - 1e-6, math.hypot(x, z)
        if aside >= reach:
            continue
        is_near_top = wall.kind == "rail" and y >= 0 and ball.height < top + RAIL_HOLD
        holds = is_near_top and aside > 0 and is_inside(wall, x, z)  # it turns back a ball that hops
        if (depth := reach - math.hypot(x, y, z)) > 0 and (aside or y):
            share = depth / math.hypot(x, y, z)
            if holds and ball.grounded:  # it is pushed straight back, so that it cannot climb the rail
                share, y = reach / aside - 1, 0.0
            ball.position, ball.height = ball.position + Vec(x, z) * share, ball.height + y * share
            pushed = True
        elif not holds:
            continue
        if holds:
            bounce(hole, (x, 0.0, z))
        if depth > 0:
            bounce(hole, (x, y, z))
    return pushed


def is_inside(wall: Wall, x: float, z: float) -> bool:
    """Whether an offset from a wall points to the side that its floor is on."""
    along = wall.line.end - wall.line.start
    return x * along.z > z * along.x


def bounce(hole: "Hole", normal: tuple[float, float, float]) -> None:
    ball, (x, y, z) = hole.state.ball, normal
    if any(normal) and (into := closing_speed(ball, normal)) > 0:
        is_landing = y > math.hypot(x, z)
        kick(ball, normal, into * (1 + ball.physics.bouncy(LANDING_BOUNCE if is_landing else RAIL_BOUNCE)))
        if not y and ball.grounded and hole.state.slope is not ZERO:  # it stays on the slope
            speed = math.hypot(*ball.velocity, ball.climb)
            ball.climb = hole.state.slope.dot(ball.velocity)
            set_speed(ball, speed)
        if into > SOFTEST_KNOCK:
            hole.emit("rail", strength=into / launch_speed(1))


def is_jammed(hole: "Hole", terrain: Terrain, was_pushed: bool) -> bool:
    """Whether the ball is still in something, as it may be in a wedge between two floors."""
    ball = hole.state.ball
    if terrain.ceiling(ball.position, ball.height + RADIUS, hole.time) < ball.height + 2 * RADIUS - OVERLAP:
        return True
    walls = hole.walls_near(ball.position, ball.height) if was_pushed else ()
    return any(wall.contact(ball.position, RADIUS - OVERLAP) for wall in walls)


def follow_ride(hole: "Hole") -> None:
    """One step along the path that a thing has put the ball on. If the way out is blocked, it turns back."""
    state, ball = hole.state, hole.state.ball
    assert state.ride
    now = state.ride.stepped(ball.physics)
    x, y, z = now.place
    if now.is_over and now.speed > 0 and not hole.is_clear(Vec(x, z), y):
        state.ride = state.ride._replace(speed=-now.speed * LANDING_BOUNCE)
        return
    state.ride = None if now.is_over else now
    state.moved_at = state.time
    if now.along < 0:  # it leaves by the place where it came in, which is known to be free
        x, y, z = now.path[0]
    to_x, to_y, to_z = now.direction
    ball.position, ball.height = Vec(x, z), y
    ball.velocity, ball.climb = Vec(to_x, to_z) * now.speed, to_y * now.speed
