"""How a person pictures a golf shot: in strides and round numbers. None of this runs the real rules."""

import math
from typing import NamedTuple

from common.kinematics import ZERO, Vec, toward
from ramp_rally.entities.ball import RADIUS
from ramp_rally.levels.route import Route
from ramp_rally.rules import Paving

STRIDE = 0.4  # units
LONGEST = 200  # strides
SLOWING = 0.9  # units/s lost for each unit rolled on grass
SURFACES = {"sand": 4.0, "ice": 0.3}  # times as much as on grass
BANK = 0.8  # the share of its speed that a ball keeps off a rail
CLIMB, FALL = 14.0, 25.0  # units/s² of pull: on a slope of 1 in 1, and in the air
BEND = 0.5  # the share of a sideways slope, wind or belt that is allowed for
BOOST = 5.0  # units/s from a ramp
STRAIGHT = 0.9  # the cosine of the widest angle at which a jump, a kicker or a loop is trusted
DROP_WITHIN, DROP_SPEED = 0.7, 2.5  # a ball drops if it is this near to the cup, and slower than this
LAUNCHERS = ("jump", "kicker")


def kind_of(thing):
    return type(thing).__name__.lower()


def moves(thing):
    return kind_of(thing) == "lift" or (
        thing.solid and kind_of(thing) != "fan" and thing.shape(0) != thing.shape(0.7)
    )


def loop_doors(loop):
    """The way in from each side, with the direction to take."""
    for heading in (loop.heading, loop.heading + 180):
        yield loop.position + Vec(-1.1, -loop.radius - 0.8).turned(heading), toward(heading)


class Spot(NamedTuple):
    """What can be seen at one place and height."""

    solids: list  # each shape that stands still there, with its thing (a rail has none) and its reach
    grounds: list
    floor: float
    slope: Vec  # of the floor
    mound: Vec  # the slope of any hill on it
    slowing: float
    is_lost: bool


class Step(NamedTuple):
    place: Vec
    height: float
    speed: float
    seconds: float


class SeenRoute(Route):
    """Nobody foresees that a shot into a loop or a kicker will end up somewhere behind them."""

    def trial_shots(self):
        things = [thing for thing in self.hole.obstacles if not isinstance(thing, Paving)]
        for pair in super().trial_shots():
            start, end = map(self.middle, pair)
            thing = min(things, key=lambda thing: math.dist(thing.shape(0).centre, start))
            if kind_of(thing) not in ("loop", "kicker") or (thing.position - start).dot(end - start) > 0:
                yield pair


class Eye:
    def __init__(self, hole):
        self.hole, self.route, self.spots, self.distances = hole, SeenRoute(hole), {}, {}
        self.things = [thing for thing in hole.obstacles if not isinstance(thing, Paving)]
        self.movers = [thing for thing in self.things if moves(thing)]
        # With height, the route knows the tunnels already.
        self.tunnels = [] if hole.terrain else [one for one in self.things if kind_of(one) == "tunnel"]

    def spot(self, point, height):
        cell = round(point.x / STRIDE), round(point.z / STRIDE), round(height * 4)
        if cell not in self.spots:
            self.spots[cell] = self.look_at(Vec(*cell[:2]) * STRIDE + Vec(1e-3, 2e-3), cell[2] / 4)
        return self.spots[cell]

    def look_at(self, point, height):
        hole, (keys, rails) = self.hole, self.hole.nearby.at(point)
        facet, floor = hole.terrain.under(point, height + 0.7) if hole.terrain else (None, 0.0)
        height, solids, grounds = max(height, floor), [(rail, None, RADIUS) for rail in rails], []
        for wall in hole.terrain.walls_near(point) if hole.terrain else ():
            top = wall.offset(point, height, 0)[3] + (1.2 if wall.kind == "rail" else 0)
            if top > height + 0.5 and min(wall.bottoms) < height + 2 * RADIUS:
                solids.append((wall.line, None, RADIUS + wall.radius))
        for thing in (hole.colliders[key] for key in keys):
            base = hole.base_of(thing)
            if thing.solid and not moves(thing) and base - 1 < height < base + thing.span(0)[1]:
                solids.append((thing.shape(0), thing, RADIUS))
            elif not thing.solid and -0.5 < floor - base < (1.5 if kind_of(thing) == "kicker" else 0.5):
                is_on = (
                    thing.covers(point) if hasattr(thing, "covers") else thing.shape(0).contact(point, 0.3)
                )
                grounds += [thing] if is_on else []

        def lift(x, z):
            hills = (one for one in grounds if kind_of(one) not in ("ramp", "jump"))
            return max((one.lift(point + Vec(x, z)) for one in hills), default=0)

        smoothness = (1 + 2 * facet.slab.floor.drag) / 3 if facet else 1  # it allows for most of that
        return Spot(
            [one for one in solids if one[0].contact(point, one[2] + STRIDE)],
            grounds,
            floor,
            facet.slope if facet else ZERO,
            Vec(lift(0.5, 0) - lift(-0.5, 0), lift(0, 0.5) - lift(0, -0.5)),
            SLOWING * math.prod(SURFACES.get(kind_of(one), 1) for one in grounds) * smoothness,
            any(one.swallows(point) for one in grounds if kind_of(one) != "tunnel"),
        )

    def distance(self, point, height):
        """How far it is to the cup by the way round, or through a tunnel."""
        cell = round(point.x / STRIDE), round(point.z / STRIDE), round(height)
        if cell not in self.distances:
            ways = (
                math.dist(point, one.position) + self.route.distance(one.exit) + 5 for one in self.tunnels
            )
            self.distances[cell] = min([self.route.distance(point, height), *ways])
        return self.distances[cell]

    def is_hit(self, path, time):
        """Whether a moving thing looks as if it would be in the way of a ball that set out at a time."""
        for thing in self.movers:
            base, is_lift = self.hole.base_of(thing), kind_of(thing) == "lift"
            for place, height, _, seconds in path:
                bottom, top = thing.span(time + seconds)
                blocks = bottom > 0.1 if is_lift else bottom - 1 < height - base < top
                if blocks and thing.shape(time + seconds).contact(place, 2 * RADIUS if is_lift else RADIUS):
                    return True
        return False


class Picture:
    """One shot as it is pictured: straight on, with mirror bounces and a rough loss of speed.

    Its `outcome` is "stops", "drops", "lost", or "unclear" once it is more than a person can follow.
    """

    def __init__(self, eye, hole, heading, speed, banks):
        self.eye, self.hole, self.banks, self.met = eye, hole, banks, set()
        self.here, self.height, self.way, self.speed = (
            hole.ball.position,
            hole.ball.floor,
            toward(heading),
            speed,
        )
        if not hole.terrain:
            self.height = 0.0  # a hill counts as a pull, and not as a height
        self.climb, self.seconds, self.flying, self.outcome = 0.0, 0.0, False, ""
        self.path = []
        while not self.outcome:
            self.path.append(Step(self.here, self.height, self.speed, self.seconds))
            if self.speed <= 0.5 or len(self.path) > LONGEST:
                self.outcome = "unclear" if self.flying else "stops"
            else:
                self.stride()

    def stride(self):
        seconds = STRIDE / self.speed
        self.here, self.seconds = self.here + self.way * STRIDE, self.seconds + seconds
        spot = self.eye.spot(self.here, self.height)
        for shape, thing, reach in spot.solids:
            if contact := shape.contact(self.here, reach):
                self.hit(thing, contact)
        if spot.floor < self.height - 0.7 and not self.flying:
            level_share = self.speed / math.hypot(self.speed, self.climb)
            self.flying, self.speed, self.climb = True, self.speed * level_share, self.climb * level_share
        if self.flying:
            falls_short = self.height < spot.floor - 0.1
            self.height += (self.climb - FALL * seconds / 2) * seconds
            self.climb -= FALL * seconds
            self.flying = self.height > spot.floor
            self.speed -= 0 if self.hole.terrain else SLOWING * STRIDE
            self.outcome = "lost" if falls_short or self.height < -1.5 else self.outcome
        if not (self.flying or self.outcome):
            self.roll(spot)

    def hit(self, thing, contact):
        into, kind = -self.way.dot(contact.normal), kind_of(thing)
        if into <= 0 or thing in self.met or (kind == "crate" and thing not in self.hole.obstacles):
            return
        if kind == "crate" and self.speed * into > thing.strength + 1:
            self.met.add(thing)
            self.speed *= 0.65
            return
        for door, way in loop_doors(thing) if kind == "loop" and self.speed > 6 + 4 * thing.radius else ():
            if math.dist(door, self.here) < 0.9 and self.way.dot(way) > STRAIGHT:
                self.here, self.way, self.speed = thing.position * 2 - door, way, self.speed * 0.75
                return
        self.banks -= into / 4 if into < 0.6 else 1  # a graze along a curve hardly counts
        if self.banks < 0 and self.climb <= 0:  # on a climb, anyone can see that it may roll back
            self.outcome = "unclear"
        self.here += contact.normal * contact.depth
        self.way = toward((self.way + contact.normal * ((1 + BANK) * into)).heading)
        self.speed *= 1 - (1 - BANK) * into**2

    def roll(self, spot):
        self.height, self.climb = spot.floor, spot.slope.dot(self.way) * self.speed
        self.speed = max(0.1, self.speed - spot.slowing * STRIDE)
        is_at_cup = math.dist(self.here, self.hole.layout.cup) < DROP_WITHIN
        if spot.is_lost:
            self.outcome = "lost"
        elif is_at_cup and self.speed < DROP_SPEED and abs(self.height - self.hole.cup_level) < 0.5:
            self.outcome = "drops"
        pull = sum(map(self.cross, spot.grounds), (spot.slope + spot.mound) * -CLIMB)
        if pull != ZERO:
            along, speed = pull.dot(self.way), max(1, self.speed)
            self.way = toward(
                (self.way * speed + (pull - self.way * along) * (BEND * STRIDE / speed)).heading
            )
            self.speed = math.sqrt(max(0, self.speed**2 + 2 * along * STRIDE))
            if self.speed <= 0.5 and pull.length > 1:  # it turns back
                self.way, self.speed = toward(pull.heading), 1.5

    def cross(self, thing):
        """Allow for a thing on the ground. Returns how it pulls the ball."""
        kind = kind_of(thing)
        if kind == "wind":
            return toward(thing.fan.heading) * thing.fan.strength
        if kind == "belt":
            return (toward(thing.heading) * thing.speed - self.way * self.speed) * 2
        if thing in self.met:
            return ZERO
        if kind == "tunnel":
            self.met.update(
                one for one in self.eye.things if kind_of(one) == kind and one.position == thing.exit
            )
            self.here, self.way, self.speed = (
                thing.exit,
                toward(thing.exit_heading),
                max(4, self.speed * BANK),
            )
            self.height = self.hole.layout.height_at(thing.exit, thing.exit_height)
        elif kind == "lift":
            self.path.append(Step(self.here, self.height, self.speed, self.seconds))
            self.way, self.speed, self.height = toward(thing.heading), 5, self.height + thing.height
            self.here = thing.position + self.way * (thing.size / 2 + 1)
        elif kind == "ramp":
            self.met.add(thing)
            velocity = self.way * self.speed + toward(thing.heading) * BOOST
            self.way, self.speed = toward(velocity.heading), velocity.length
        elif kind in LAUNCHERS and (self.way.dot(toward(thing.heading)) < STRAIGHT or self.speed < 6):
            self.outcome = "unclear"  # it wants a hard, straight hit
        elif kind == "jump" and (self.here - thing.position).dot(self.way) > 1:
            self.met.add(thing)
            self.speed += 4
            self.height, self.climb, self.flying = self.height + 1, min(12, self.speed), True
        return ZERO
