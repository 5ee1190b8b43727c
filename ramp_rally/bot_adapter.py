"""Lets a bot play golf: it is asked whenever the ball can be hit, and may try shots on a copy of the hole."""

import math
from collections import defaultdict
from collections.abc import Generator
from typing import Any, NamedTuple

from common.bots.adapter import BotAdapter, Sight, kind_name
from common.bots.process import BotError
from common.kinematics import Vec, toward
from common.simulation import STEP, Point
from common.words import counted
from ramp_rally.bot_view import End, Hazard, Place, View
from ramp_rally.entities.ball import TURF
from ramp_rally.levels.route import Route
from ramp_rally.levels.solver import Stroke
from ramp_rally.rules import Hole, Structure
from ramp_rally.rules.hole import LONGEST_TURN
from ramp_rally.rules.obstacle_keeper import is_moving_hazard
from ramp_rally.rules.round import Round
from ramp_rally.ui.aim import Shot

MOST_TRIES = 5000  # for one stroke; a count and not a time, so every computer gives one result
SHORT_WAIT = 0.1  # seconds, for the answer "wait"
LONGEST_WAIT = 30  # seconds before one stroke
A_SHOT = f"a heading in degrees, a power from 0 to 1, and perhaps up to {LONGEST_WAIT} seconds to wait"
ARROW_LENGTH, ARROW_GROWTH = 3.0, 9.0  # units: an answer's arrow, and how much longer it is at full power
MOST_SHOTS_SHOWN, MOST_HAZARDS_SHOWN = 200, 4
STEPS_A_PAUSE = 16  # a trial shot yields this often, so that frames can be drawn meanwhile


class Order(NamedTuple):
    """An answer that is being carried out."""

    began: int  # the round's step
    until: int
    stroke: Stroke | None  # None if the bot is only waiting
    lie: tuple[int, float]  # the hole, and the time of its last shot: once those change, the order is done


def as_stroke(numbers: Any) -> Stroke | None:
    match numbers:
        case [float(), float()]:
            return as_stroke([*numbers, 0.0])
        case [float(heading), float(power), float(wait)]:
            is_valid = math.isfinite(heading) and 0 <= power <= 1 and 0 <= wait <= LONGEST_WAIT
            return Stroke(heading, power, wait) if is_valid else None
    return None


def hazards_on(hole: Hole) -> list[Hazard]:
    """All that moves by itself, with its speed over the next step."""
    hazards = []
    for thing in hole.obstacles:
        if is_moving_hazard(thing) or (isinstance(thing, Structure) and thing.travel()):
            now, soon = thing.shape(hole.time), thing.shape(hole.time + STEP)
            height, next_height = thing.span(hole.time)[0], thing.span(hole.time + STEP)[0]
            place = Place(*now.centre).at(hole.base_of(thing) + height)
            velocity = Place(*(soon.centre - now.centre) * (1 / STEP)).at((next_height - height) / STEP)
            hazards.append(Hazard(kind_name(thing), place, now.heading % 360, velocity))
    return hazards


def on_stage(place: Place) -> Point:
    return place.x, TURF + place.height, place.z


def in_words(place: Place) -> str:
    return f"({place.x:z.1f}, {place.z:z.1f})" + (f", {place.height:.1f} up" if place.height > 0.05 else "")


class GolfAdapter(BotAdapter):
    function = "shoot"
    contest_levels = ("classic", "garden")

    def __init__(self, round: Round) -> None:
        super().__init__(round)
        self.round = round
        self.ends: dict[Stroke, End] = {}  # of the shots that have been tried for this answer
        self.tries, self.waits = 0, 0  # for this stroke
        self.trying: Shot | None = None
        self.orders: list[Order] = []  # all of them, so that a rewind finds the one of its moment
        self.tees: dict[int, Hole] = {}  # by number: each hole as the bot found it
        self.rests: dict[int, set[tuple[Vec, float]]] = defaultdict(set)  # where the ball has lain on it

    def begin(self) -> None:
        self.round.set_players(1)
        self.round.goes_on = False  # in Endless it plays nine holes, so that it has a result

    @property
    def order(self) -> Order | None:
        """The answer that the bot is in the middle of, if any."""
        round = self.round
        order = self.orders[-1] if self.orders else None
        if order and order.lie == (round.number, round.hole.state.shot_at):
            return order if order.stroke or round.steps < order.until else None
        return None

    def view(self) -> View | None:
        if not self.round.started:
            self.round.tee_off()
        while self.orders and self.orders[-1].began >= self.round.steps:  # there has been a rewind
            self.orders.pop()
        hole = self.round.hole
        if hole.in_play and not (hole.state.rolling or hole.state.trip):
            self.rests[self.round.number].add((hole.ball.position, hole.ball.height))
        if self.order or not self.round.can_shoot:
            return None
        self.lie = lie = hole.trial()  # a copy, in case of a rewind while the bot thinks
        self.tees.setdefault(self.round.number, lie)
        ball, cup = Place(*lie.ball.position).at(lie.ball.height), Place(*lie.layout.cup).at(lie.cup_level)
        view = View(ball, cup, self.round.number, lie.layout.par, lie.state.strokes, lie.state.time)
        view.hazards = hazards_on(lie)
        return view

    def reply(self, question: Any, shown: str) -> Generator[None, None, End | Exception]:
        self.tries += 1
        if self.tries > 2 * MOST_TRIES:
            raise BotError("it goes on calling try_shot(). Is there a loop that never ends?")
        if self.tries > MOST_TRIES:
            return RuntimeError(f"try_shot() may be called {MOST_TRIES:,} times for one stroke, and no more")
        if not (stroke := as_stroke(question)):
            return ValueError(f"try_shot{shown} needs {A_SHOT}")
        if stroke not in self.ends:
            self.ends[stroke] = yield from self.try_shot(stroke)
        return self.ends[stroke]

    def try_shot(self, stroke: Stroke) -> Generator[None, None, End]:
        """Play a stroke on a copy of the hole, until the bot would be asked again."""
        trial = self.lie.trial()
        self.trying = Shot(stroke.heading, stroke.power)
        yield from self.play_on(trial, round(stroke.wait / STEP))
        trial.shoot(stroke.heading, stroke.power)
        state, strokes = trial.state, trial.state.strokes
        yield from self.play_on(trial, 1)
        if state.sunk_at is None:
            end = End(*trial.ball.position).at(trial.ball.height)
        else:
            end = End(*trial.layout.cup).at(trial.cup_level)
        end.sunk = state.sunk_at is not None
        end.lost = state.strokes > strokes or trial.status.outcome == "lost"
        return end

    def play_on(self, trial: Hole, least: int) -> Generator[None, None, None]:
        """Take at least so many steps, and then go on until the ball can be hit."""
        for step in range(least + round(2 * LONGEST_TURN / STEP)):
            if trial.is_over or (step >= least and trial.can_shoot):
                break
            trial.step()
            if step % STEPS_A_PAUSE == 0:
                yield

    def understand(self, answer: Any, shown: str) -> Stroke | str:
        if answer == "wait":
            self.waits += 1
            if self.waits * SHORT_WAIT > LONGEST_WAIT:
                raise BotError(f"it has waited for {LONGEST_WAIT} seconds without playing a stroke")
            return "wait"
        if not (stroke := as_stroke(answer)):
            raise BotError(f'shoot() returned {shown}, and must return "wait", or {A_SHOT}')
        self.tries = self.waits = 0
        return stroke

    def sight(self, view: View, order: Stroke | str | None) -> Sight:
        ends = list(self.ends.values())
        self.ends, self.trying = {}, None
        seen = {"ball": in_words(view.ball), "cup": in_words(view.cup), "time": f"{view.time:.2f}"}
        seen |= {"hole": str(view.hole), "strokes": str(view.strokes)}
        for number, hazard in enumerate(view.hazards[:MOST_HAZARDS_SHOWN]):
            seen[f"hazards[{number}]"] = f"{hazard.kind} {in_words(hazard.place)}, {hazard.heading:.0f}°"
        if ends:
            seen["try_shot()"] = f"{counted(len(ends), 'shot')}, {sum(end.sunk for end in ends)} sunk"
        arrow = None
        if isinstance(order, Stroke):
            tip = Vec(*view.ball) + toward(order.heading) * (ARROW_LENGTH + ARROW_GROWTH * order.power)
            arrow = on_stage(view.ball), on_stage(Place(*tip).at(view.ball.height))
        places = [on_stage(end) for end in ends[:MOST_SHOTS_SHOWN] if not end.lost]
        return Sight(f"hole {view.hole}, at {seen['ball']}", seen, places, arrow)

    def place(self) -> Point:
        return self.round.hole.ball.position.at_height(TURF + self.round.hole.ball.height)

    def scene(self) -> int:
        return self.round.number

    def obey(self, order: Stroke | str) -> None:
        stroke = order if isinstance(order, Stroke) else None
        now = self.round.steps
        until = now + round((stroke.wait if stroke else SHORT_WAIT) / STEP)
        self.orders.append(Order(now, until, stroke, (self.round.number, self.round.hole.state.shot_at)))

    def hold(self) -> None:
        """Play the stroke when its time comes."""
        if (order := self.order) and order.stroke and self.round.steps >= order.until:
            self.round.shoot(order.stroke.heading, order.stroke.power)

    def picked_up(self) -> list[int]:
        """The holes where the ball never dropped."""
        cards = enumerate(zip(self.round.scores, self.round.pars, strict=False), 1)
        return [number for number, (score, par) in cards if score > par + self.round.course.limit_over_par]

    def is_finished(self) -> bool:
        if self.round.finished and (holes := self.picked_up()):
            which = ("holes " if len(holes) > 1 else "hole ") + ", ".join(map(str, holes))
            raise BotError(f"it goes in circles, or nearly: it ran out of strokes on {which}")
        return self.round.finished

    def efficiency(self) -> float:
        """It is 1 for a hole in one every time, and nearly 0 for the stroke limit every time."""
        holes = len(self.round.pars)
        most = sum(self.round.pars) + holes * self.round.course.limit_over_par
        return 1 - (self.round.total_strokes - holes) / (most - holes + 1)

    def share_done(self) -> float:
        """Each hole counts alike. One that was not sunk counts by how near the ball came to rest."""
        sunk = set(range(1, len(self.round.scores) + 1)) - set(self.picked_up())
        done = float(len(sunk))
        for number in (self.rests.keys() & self.tees.keys()) - sunk:
            tee = self.tees[number]
            route = Route(tee)  # its distances go round whatever is in the way
            nearest = min(route.distance(*rest) for rest in self.rests[number])
            done += max(0, 1 - nearest / route.distance(tee.ball.position, tee.ball.height))
        return done / len(self.round.pars)

    def progress(self) -> str:
        holes, strokes = self.round.course.holes, counted(self.round.total_strokes, "stroke")
        if self.round.finished:
            return f"{strokes}, par {sum(self.round.pars)}"
        return f"{strokes}, on hole {self.round.number} of {len(holes)}"
