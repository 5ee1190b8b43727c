"""Balls that hit each other. Each rolls in its player's copy of the hole, and the copies keep in step."""

import itertools
import math
from collections.abc import Callable

from common.kinematics import Vec, toward
from ramp_rally.entities.ball import RADIUS, REST_SPEED, launch_speed
from ramp_rally.rules.hole import LONGEST_TURN, Hole

BOUNCE = 0.9  # the speed at which two balls part, for each unit of speed at which they meet
LONGEST_NUDGE = RADIUS / 4  # units in one step, by which balls that overlap are moved apart
SLOPE_ROOM = 0.05  # units by which a nudge may take a ball up a slope
DETOURS = (0, 45, -45, 90, -90)  # degrees; if something is in the way of a nudge, the next is tried


def step_others(holes: list[Hole], current: Hole, is_done: Callable[[Hole], bool]) -> None:
    """Step the balls that are not the current player's. Nothing that happens to them costs a stroke."""
    # All share what the things remember, so a crate is smashed for everyone. A mod's hooks may keep one
    # player's score or clock, so with those each copy stays apart, as does one that a thing has ended.
    shares = not (current.state.ended or current.scripted_kinds)
    memory = current.things.snapshot()
    for player, hole in enumerate(holes, 1):
        if hole is current or not hole.in_play or (is_done(hole) and hole.state.sunk_at is None):
            continue  # a sunk ball goes on falling, but one that was picked up is gone
        strokes, was_over = hole.strokes, hole.is_over
        if shares:
            hole.things.restore(memory)
        hole.step(waiting=True)
        if shares and not hole.state.ended:
            memory = hole.things.snapshot()
        if hole.strokes > strokes:
            hole.state.strokes = strokes
            current.say(f"Player {player}'s ball goes back, at no cost")
        elif hole.state.sunk_at is not None and not was_over:
            current.say(f"Player {player}'s ball is knocked in!")
    for hole in holes:
        if shares and not hole.state.ended:
            hole.things.restore(memory)


def collide_balls(playing: list[Hole], current: Hole) -> None:
    """`playing` are the players who have not finished. A ball in a tunnel or a loop meets no other."""
    free = [hole for hole in playing if not (hole.state.trip or hole.state.ride)]
    for one, other in itertools.combinations([hole for hole in free if hole.in_play or hole is current], 2):
        overlap = 2 * RADIUS - math.dist(one.ball.centre(), other.ball.centre())
        if overlap > 1e-6:
            way = toward((other.ball.position - one.ball.position).heading)
            if one.in_play and other.in_play:
                knock(one, other, way, current)
            for hole, away in ((one, way * -1), (other, way)):
                if hole.in_play:  # a ball on the tee stays there
                    nudge(hole, away * min(LONGEST_NUDGE, overlap / 2 + 0.001))


def knock(one: Hole, other: Hole, way: Vec, current: Hole) -> None:
    """Bounce two balls of the same mass. `way` points from the first to the second."""
    closing = (one.ball.velocity - other.ball.velocity).dot(way)
    if closing < REST_SPEED or current.time - current.state.shot_at >= LONGEST_TURN:
        return
    for hole, share in ((one, -1), (other, 1)):
        state = hole.state
        if not state.rolling:  # it joins the current turn, and so stops by the same time
            state.rolling, state.shot_at, state.moved_at = True, current.state.shot_at, state.time
            if hole is not current:
                hole.mark_lie()
        hole.ball.velocity += way * (share * closing * (1 + BOUNCE) / 2)
    one.emit("clack", strength=0.3 + closing / launch_speed(1))


def nudge(hole: Hole, step: Vec) -> None:
    """Move a ball a little, but not into anything. One that lies safely is not moved to where it is lost."""
    ball = hole.ball
    lies_safely = not hole.state.rolling and hole.keeps(ball.position, ball.height)
    fits = hole.can_lie if lies_safely else hole.is_clear
    spots = (ball.position + step.turned(detour) for detour in DETOURS)
    ball.position = next((spot for spot in spots if fits(spot, ball.height + SLOPE_ROOM)), ball.position)
