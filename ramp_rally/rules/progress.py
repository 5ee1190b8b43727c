"""Turns a round that is under way into plain values for the autosave, and back."""

import hashlib
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, ConfigDict, Field

from common.simulation import Progress
from common.things import LARGEST
from ramp_rally.rules.hole import HoleState, Layout, Obstacle
from ramp_rally.rules.identity import describe

if TYPE_CHECKING:
    from ramp_rally.rules.round import Round

MOST_PLAYERS = 4
LONGEST_HOLE = 1e9  # seconds; far beyond this, adding a step no longer changes the clock


class SavedBall(BaseModel):
    """One player's copy of the hole."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    state: HoleState
    touching: list[str]  # obstacles by their keys, since their order in the file may have changed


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


def course_hash(round: "Round") -> str:
    return hashlib.sha256(round.identity().encode()).hexdigest()


def write(round: "Round") -> Progress:
    balls = [
        SavedBall(
            state=replace(hole.state, touching=set()),
            touching=sorted(describe(hole.obstacles[number]) for number in hole.state.touching),
        )
        for hole in round.holes
    ]
    saved = SavedRound(
        course=course_hash(round),
        scores=round.scores,
        balls=balls,
        player=round.player,
        has_played=round.has_played,
        waited=round.waited,
        steps=round.steps,
        assisted=round.assisted,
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
    layout, obstacles = round.course.holes[played]
    for ball in saved.balls:
        if not is_possible(ball.state, layout):
            raise ValueError("a saved ball cannot be where or as it is said to be")
        ball.state.touching = numbers_of(ball.touching, obstacles)
    return saved


def is_possible(state: HoleState, layout: Layout) -> bool:
    places = [state.ball.position, state.shot_from, *([state.trip.position] if state.trip else [])]
    in_play = state.rolling or state.sunk_at is not None
    return (
        all(map(layout.contains, places))
        and max(abs(state.ball.height), abs(state.ball.climb), abs(state.ball.floor)) <= LARGEST**2
        and state.strokes >= (1 if in_play else 0)
        and state.shot_at <= state.time
        and 0 <= state.time <= LONGEST_HOLE
        and (not state.trip or state.trip.time <= state.time + LARGEST)
    )


def numbers_of(descriptions: list[str], obstacles: list[Obstacle]) -> set[int]:
    """The indexes, in the hole's list, of the obstacles that match the descriptions."""
    return {number for number, obstacle in enumerate(obstacles) if describe(obstacle) in descriptions}
