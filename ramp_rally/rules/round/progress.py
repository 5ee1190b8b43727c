"""Turns a round that is under way into plain values and back, for the autosave and for a reload."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from common.kinematics import ZERO, Vec
from common.scripting.game_object import Key
from common.scripting.saving import SavedThing, read_memory, write_memory
from common.scripting.store import is_added
from common.simulation import Progress
from common.things import LARGEST
from ramp_rally.rules.hole import Ball, Hole, Layout
from ramp_rally.rules.hole_state import HoleState
from ramp_rally.rules.identity import describe
from ramp_rally.rules.round.turns import MOST_PLAYERS
from ramp_rally.terrain.ride import Ride

if TYPE_CHECKING:
    from ramp_rally.rules.round.round import Round

LONGEST_HOLE = 1e9  # seconds; far beyond this, adding a step no longer changes the clock


class SavedBall(BaseModel):
    """One player's copy of the hole."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    state: HoleState
    touching: list[str]  # obstacles by their keys, since their order in the file may have changed
    memory: list[SavedThing] = []
    names: list[str] = []  # see names_of()


class SavedRound(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    course: str  # a hash of its identity
    scores: list[Annotated[int, Field(ge=1)]]
    balls: Annotated[list[SavedBall], Field(min_length=1, max_length=MOST_PLAYERS)]
    player: Annotated[int, Field(ge=0)]
    has_played: bool
    waited: Annotated[float, Field(ge=0)]
    steps: Annotated[int, Field(ge=0, le=2**53)]
    assisted: bool
    knocks: bool = False


def course_hash(round: "Round") -> str:
    return hashlib.sha256(round.identity().encode()).hexdigest()


def names_of(hole: Hole) -> list[str]:
    """A name for each of the course file's things, by its key. It stays if the file is reordered."""
    seen, names = Counter[str](), []
    for description in map(describe, hole.originals):
        seen[description] += 1
        names.append(f"{description} {seen[description]}")
    return names


def new_keys(old_names: list[str], hole: Hole) -> Callable[[Key], Key]:
    keys = {name: key for key, name in enumerate(names_of(hole))} if old_names else {}
    return {key: keys.get(name) for key, name in enumerate(old_names)}.get


def save_ball(hole: Hole) -> SavedBall:
    memory = write_memory(hole.things, whole=True)
    touching = sorted(describe(hole.originals[key]) for key in hole.state.touching if not is_added(key))
    state = replace(hole.state, touching=set(filter(is_added, hole.state.touching)))
    return SavedBall(state=state, touching=touching, memory=memory, names=names_of(hole) if memory else [])


def put_back(ball: SavedBall, hole: Hole) -> None:
    read_memory(hole.things, ball.memory, whole=True, new_key=new_keys(ball.names, hole))
    hole.apply_changes()
    hole.state = ball.state
    hole.state.touching |= {key for key, one in enumerate(hole.originals) if describe(one) in ball.touching}
    hole.state.touching &= hole.colliders.keys()


def carry_over(old: Any, snapshot: Any, hole: Hole) -> None:
    """After a reload: bring a snapshot of the old code's hole into the new one, as far as it still fits."""
    if memory := write_memory(old.things, whole=False, memory=snapshot.memory):
        read_memory(hole.things, memory, whole=False, new_key=new_keys(names_of(old), hole))
        hole.apply_changes()
    carry_ball_over(snapshot.state, hole)


def carry_ball_over(was: Any, hole: Hole) -> None:
    """`was` is the old code's HoleState. The ball stays if it still fits, or else goes to the tee."""
    state = hole.state
    state.time, state.shot_at, state.strokes, state.ended = was.time, was.shot_at, was.strokes, was.ended
    coming = was.trip or was.ball  # a ball that is out of sight comes back at once
    position, velocity, height = Vec(*coming.position), Vec(*coming.velocity), coming.height
    if was.sunk_at is not None:
        state.ball, state.sunk_at = Ball(hole.layout.cup, height=hole.cup_level), was.sunk_at
    elif was.strokes and math.isfinite(position.length) and (was.ride or hole.is_clear(position, height)):
        hole.place_ball(position, velocity if math.isfinite(velocity.length) else ZERO, height)
        state.ball.climb = 0.0 if was.trip else was.ball.climb
        if hole.terrain and not was.trip:
            state.ball.floor, state.slope = was.ball.floor, Vec(*was.slope)
            state.ride = Ride(*was.ride) if was.ride else None
        state.rolling, state.message = was.rolling, was.message
        if hole.can_lie(Vec(*was.shot_from), was.shot_height):
            state.shot_from, state.shot_height = Vec(*was.shot_from), was.shot_height


def take_place(round: "Round", old: Any) -> None:
    """After a reload: bring a new round, for the same players, to where the old one had got."""
    if old.number > len(round.course.holes) and not old.finished:
        return  # the hole that was being played is gone
    round.started, round.knocks, round.steps = old.started, old.knocks, old.steps
    round.practice, round.single = old.practice, old.single
    round.scores = old.scores[: len(round.course.holes) * round.players]
    round.assisted = old.assisted or bool(old.scores) or any(hole.strokes for hole in old.holes)
    for earlier in old.undos:
        round._set_up_hole()
        carry_over(old.hole, earlier, round.hole)
        round.undos += (round.hole.snapshot(),)
    round._set_up_hole()
    if old.number == round.number:  # it is not, if a finished course has been made longer
        round.player, round.has_played, round.waited = old.player, old.has_played, old.waited
        for hole, old_hole in zip(round.holes, old.holes, strict=True):
            carry_over(old_hole, old_hole.snapshot(), hole)


def resume(round: "Round", saved: SavedRound) -> None:
    round.started, round.party, round.knocks = True, len(saved.balls), saved.knocks
    round.practice = round.single = None
    round.scores, round.undos, round.steps = saved.scores, (), saved.steps
    round._set_up_hole()
    round.player, round.has_played, round.waited = saved.player, saved.has_played, saved.waited
    for hole, ball in zip(round.holes, saved.balls, strict=True):
        put_back(ball, hole)
    round.assisted = saved.assisted or round.physics != round.usual


def write(round: "Round") -> Progress:
    balls = [save_ball(hole) for hole in round.holes]
    saved = SavedRound(
        course=course_hash(round),
        scores=round.scores,
        balls=balls,
        player=round.player,
        has_played=round.has_played,
        waited=round.waited,
        steps=round.steps,
        assisted=round.assisted,
        knocks=round.knocks,
    )
    return saved.model_dump(mode="json")


def read(round: "Round", progress: Progress) -> SavedRound:
    """The saved round, if it fits this round's course. Otherwise raises ValueError."""
    saved = SavedRound.model_validate(progress)
    if saved.course != course_hash(round):
        raise ValueError("the course has changed since the round was saved")
    played, left_over = divmod(len(saved.scores), len(saved.balls))
    if left_over or played >= len(round.course.holes) or saved.player >= len(saved.balls):
        raise ValueError("the saved scores do not fit the players")
    layout, _ = round.course.holes[played]
    for ball in saved.balls:
        if not is_possible(ball.state, layout):
            raise ValueError("a saved ball cannot be where or as it is said to be")
    return saved


def is_possible(state: HoleState, layout: Layout) -> bool:
    places = [state.shot_from]
    if state.trip:
        places.append(state.trip.position)
    if not layout.terrain:  # with height, the ball may be in the air
        places.append(state.ball.position)
    heights = state.ball.height, state.ball.climb, state.ball.floor, state.shot_height
    in_play = state.rolling or state.sunk_at is not None
    return (
        all(map(layout.contains, places))
        and max(map(abs, heights)) <= LARGEST**2
        and (not state.ride or state.ride.is_possible)
        and state.strokes >= (1 if in_play else 0)
        and state.shot_at <= state.time
        and 0 <= state.time <= LONGEST_HOLE
        and (not state.trip or state.trip.time <= state.time + LARGEST)
    )
