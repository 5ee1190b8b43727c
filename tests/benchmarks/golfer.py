"""A golfer who judges as a person does. It chooses each shot by eye, plays it once, and slips as it does."""

import math
from typing import NamedTuple

from ramp_rally.entities.ball import launch_speed
from ramp_rally.levels.solver import Stroke, play
from tests.benchmarks.eye import LAUNCHERS, SLOWING, Picture, kind_of, loop_doors

AIM_ERROR, SPEED_ERROR, TIMING_ERROR = 3.5, 0.16, 0.25  # standard deviations: degrees, a share, seconds
TOUCH_ERROR = 0.02  # of full power, or 3 pixels of pull: one more error, which tells on short putts
INVITING = (*LAUNCHERS, "tunnel", "ramp", "crate", "belt", "windmill", "lift")  # what a person aims at
GLANCES = 10  # other directions that it considers for each shot, some way round from the last ones
FINALISTS = 4
BANK_DOUBT = 0.1  # strokes that each bank seems to cost, for each unit of allowance
PATIENCE = 5.0  # seconds that it waits for a gap
POWERS = {launch_speed(percent / 100): percent / 100 for percent in range(1, 101)}
HARDEST = max(POWERS)


class Temperament(NamedTuple):
    allowance: float  # the slip that it plans for, in standard deviations
    dread: float  # the strokes that a lost ball seems to cost
    banks: float  # that it follows in one shot


TEMPERAMENTS = {"safe": Temperament(1.3, 3.0, 1.5), "bold": Temperament(0.25, 1.0, 2.5)}


class Result(NamedTuple):
    strokes: int
    penalties: int
    picked_up: bool
    shots: list  # each stroke as it was played, with the ball where it stopped


class Golfer:
    def __init__(self, eye, temperament, chance):
        self.eye, self.temperament, self.chance = eye, temperament, chance
        self.failure = None  # the place, heading and speed of the last shot, if it got nowhere
        self.failures = 0  # in a row
        self.trust = 1.0  # in how far a shot will go; it falls each time that a hard one rolls back

    def picture(self, hole, heading, speed):
        return Picture(self.eye, hole, heading, min(speed, HARDEST) * self.trust, self.temperament.banks)

    def distance(self, hole):
        return self.eye.distance(hole.ball.position, hole.ball.floor)

    def cost(self, hole, heading, speed):
        """How many more strokes it seems that the hole will take after a shot."""
        picture = self.picture(hole, heading, speed)
        place, height, speed_left, _ = picture.path[-1]
        distance = self.distance(hole) if picture.outcome == "lost" else self.eye.distance(place, height)
        strokes = 1 + 0.2 * math.sqrt(distance) + distance / 40
        strokes += BANK_DOUBT * (self.temperament.banks - picture.banks) * self.temperament.allowance
        costs = {"stops": strokes, "drops": 0.8, "unclear": strokes + speed_left / 15}
        return costs.get(picture.outcome, strokes + self.temperament.dread) + self.reluctance(
            hole, heading, speed
        )

    def reluctance(self, hole, heading, speed):
        """It is put off a shot like the one that has just got nowhere from here."""
        if not self.failure or math.dist(self.failure[0], hole.ball.position) > 3:
            return 0
        turn = (heading - self.failure[1] + 180) % 360 - 180
        return (
            0.4
            * self.failures
            * math.exp(-((turn / 6 / self.failures) ** 2) - ((speed - self.failure[2]) / 3) ** 2)
        )

    def ideas(self, hole):
        """Headings and speeds: at the cup, along the way round, at whatever invites a shot, and elsewhere."""
        here, eye = hole.ball.position, self.eye
        to_cup = hole.layout.cup - here
        putt = to_cup.length * SLOWING + 1.2
        yield to_cup.heading, putt
        if self.cost(hole, to_cup.heading, putt) < 1:
            return  # a clear putt needs no more thought
        yield from ((to_cup.heading, putt * share) for share in (0.5, 1.3, 1.8, 2.5))
        targets = [eye.route.ahead(here, units, hole.ball.floor) for units in (3, 5, 8, 13, 22)]
        yield from (((at - here).heading, math.dist(at, here) * SLOWING + 0.5) for at in targets)  # lay-ups
        for thing in sorted(eye.things, key=lambda thing: math.dist(thing.shape(0).centre, here))[:12]:
            targets += [thing.position] if kind_of(thing) in INVITING else []
            targets += [door for door, _ in loop_doors(thing)] if kind_of(thing) == "loop" else []
        headings, first = [(target - here).heading for target in targets], self.chance.uniform(0, 360)
        for heading in [*headings, *(first + 360 * number / GLANCES for number in range(GLANCES))]:
            path = self.picture(hole, heading, HARDEST).path
            nearest = min(path, key=lambda step: eye.distance(step.place, step.height))
            if eye.distance(nearest.place, nearest.height) < self.distance(hole) or heading in headings:
                yield heading, max(2, HARDEST - nearest.speed / self.trust + 1)
                yield heading, HARDEST

    def choose(self, hole):
        """The idea that looks best, once a slip to each side, short and long has been allowed for."""

        def allowing_for_slips(shot):
            (heading, speed), slip = shot, self.temperament.allowance
            slips = [(heading + way * slip * AIM_ERROR, speed) for way in (-1, 1)]
            slips += [(heading, speed * (1 + way * slip * SPEED_ERROR)) for way in (-1, 1)]
            return sum(self.cost(hole, *one) for one in (shot, *slips))

        ideas = sorted(self.ideas(hole), key=lambda shot: self.cost(hole, *shot))[:FINALISTS]
        if len(ideas) == 1:
            return ideas[0]
        shots = [(heading, min(HARDEST, speed) * share) for heading, speed in ideas for share in (1, 0.75)]
        heading, speed = min(shots, key=allowing_for_slips)
        adjusted = [(heading + turn, speed) for turn in (0, -5, 5)] + [(heading, min(HARDEST, speed * 1.15))]
        heading, speed = min(adjusted, key=allowing_for_slips)
        place, height, _, _ = self.picture(hole, heading, speed).path[-1]
        if self.distance(hole) > 6 and self.eye.distance(place, height) > self.distance(hole) - 1.5:
            ahead = self.eye.route.ahead(hole.ball.position, 6, hole.ball.floor)
            if hole.layout.height_at(ahead) > hole.ball.floor + 0.3:  # at the foot of a climb: all or nothing
                return (ahead - hole.ball.position).heading, HARDEST
        return heading, speed

    def wait_for_a_gap(self, hole, path):
        """It is ready after a moment, and then goes at the first gap that it sees."""
        if not self.eye.movers:
            return 0.0
        ready = self.chance.uniform(0, 3)
        for tenths in range(0, int(PATIENCE * 10), 2):
            if not any(self.eye.is_hit(path, hole.time + ready + tenths / 10 + by) for by in (0, -0.2, 0.2)):
                return max(0, self.chance.gauss(ready + tenths / 10, TIMING_ERROR))
        return ready

    def plan(self, hole):
        """The stroke that is played, with its slips, and the heading and speed that were meant."""
        (heading, speed), slip = self.choose(hole), self.chance.gauss
        wait = self.wait_for_a_gap(hole, self.picture(hole, heading, speed).path)
        # Nobody under-hits by much when they pull as far as they can.
        struck = speed * slip(1, SPEED_ERROR if speed < HARDEST else SPEED_ERROR / 4)
        power = slip(POWERS[min(POWERS, key=lambda other: abs(other - struck))], TOUCH_ERROR)
        return Stroke(slip(heading, AIM_ERROR) % 360, min(1, max(0.01, power)), wait), heading, speed

    def learn(self, before, after, heading, speed):
        gained = self.distance(before) - self.distance(after)
        self.failure = (before.ball.position, heading, speed) if gained < speed / 6 else None
        self.failures = self.failures + 1 if self.failure else 0
        climbed = (
            max(step.height for step in self.picture(before, heading, speed).path) > before.ball.floor + 0.5
        )
        rolled_back = self.failure and climbed and after.strokes == before.strokes + 1
        self.trust = max(0.7, self.trust - 0.15) if rolled_back else 1.0

    def play_hole(self, hole, limit):
        shots = []
        while not hole.is_over and hole.strokes < limit:
            before, (stroke, *meant) = hole, self.plan(hole)
            hole = play(before, stroke)  # only this uses the real rules, and the stroke always counts
            shots.append((stroke, hole.ball))
            self.learn(before, hole, *meant)
        picked_up = hole.state.sunk_at is None
        return Result(limit + 1 if picked_up else hole.strokes, hole.strokes - len(shots), picked_up, shots)
