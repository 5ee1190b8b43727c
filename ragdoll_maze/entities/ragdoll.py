"""The ragdoll: six parts hung on springs. Its feet slide along the floor and the rest tries to keep up.

Try it: set FLOPPINESS to 3, or FRICTION to 0.5 for a maze made of ice.
"""

import math
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from common.kinematics import ZERO, Spring, Vec, clamp, wave
from common.simulation import STEP
from common.stage import Glow, Solid, box, capsule, disc, sphere
from common.things import NotNegative, Positive

RADIUS: Annotated[float, Field(ge=0.05, le=0.65)] = 0.34  # units
TOP_SPEED: Positive = 3.4  # units/s
ACCELERATION: Positive = 27.0  # units/s²
FRICTION: NotNegative = 6.0  # per second
BOUNCE: NotNegative = 0.4  # speed away from a wall for each unit of speed into it
FLOPPINESS: NotNegative = 1.0
STARE = 1.5  # per second: how quickly it turns to look at you when it stops
STRIDE: Positive = 0.42  # seconds for two steps
TRIP_TIME: Positive = 0.5  # seconds that it takes to be whirled away to another cell
TRIP_SPIN = 540  # degrees

SHIRT = "#3f8cff"
TROUSERS = "#2c5fd6"
SKIN = "#ffd2b4"
HIPS = 0.56  # units above the floor
HEAD: Positive = 0.38  # units: its radius

# The stiffness and damping of each spring. No two limbs match, so they never quite agree.
SPRINGS: dict[str, tuple[Positive, Annotated[float, Field(ge=0, le=100)]]] = {
    "facing": (110, 11),
    "lean x": (70, 5),
    "lean z": (70, 5),
    "sway": (90, 5),
    "stretch": (200, 7),
    "hop": (300, 16),
    "nod": (75, 3),
    "loll": (55, 2.5),
    "left arm swing": (130, 4),
    "right arm swing": (105, 3.5),
    "left arm lift": (60, 3.5),
    "right arm lift": (75, 3),
    "left leg": (300, 14),
    "right leg": (270, 12),
}


@dataclass
class Ragdoll:
    position: Vec
    previous: Vec = field(init=False)
    velocity: Vec = ZERO
    heading: float = 180.0  # it starts by looking at you
    springs: dict[str, Spring] = field(init=False)

    def __post_init__(self) -> None:
        self.previous = self.position
        self.springs = {name: Spring(*numbers) for name, numbers in SPRINGS.items()}
        self.springs["facing"].value = self.springs["facing"].previous = self.heading

    def flop(self, jolt: Vec, time: float, cheering: bool) -> None:
        """Move the springs on by a step. The jolt is how much the velocity has just changed."""
        pace = self.velocity.length / TOP_SPEED
        turn = ((self.velocity.heading if pace > 0.3 else 180) - self.heading + 180) % 360 - 180
        self.heading += turn if pace > 0.3 else turn * STARE * STEP
        step, breath = pace * wave(time, STRIDE), wave(time, 2.3)
        hooray = 140 + 20 * wave(time, 0.45) if cheering else 0

        # When the feet start or stop, everything above them is left behind.
        side, ahead = jolt.turned(-self.heading) * FLOPPINESS
        whack = jolt.length * FLOPPINESS if jolt.length > 2 * ACCELERATION * STEP else 0
        lag = jolt * (-55 * FLOPPINESS)
        targets_and_kicks = {  # degrees, and degrees a second
            "facing": (self.heading, 0),
            "lean x": (self.velocity.x / TOP_SPEED * 22, lag.x),
            "lean z": (self.velocity.z / TOP_SPEED * 22, lag.z),
            "sway": (step * 22 * FLOPPINESS + breath * 3, 0),
            "stretch": (pace * 0.12 + (0.2 * wave(time, 0.45) if cheering else 0), -whack * 0.9),
            "hop": (0.5 * wave(time, 0.9) if cheering else 0, 0),
            "nod": (pace * -28, ahead * -95),
            "loll": (step * 40 * FLOPPINESS + 12 * wave(time, 3.7), side * -110 + whack * 45),
            "left arm swing": (pace * 45 + step * 75, ahead * 170),
            "right arm swing": (pace * 45 - step * 75, ahead * 190),
            "left arm lift": (hooray or 16 + pace * 62 + breath * 5, side * 130 + whack * 170),
            "right arm lift": (hooray or 16 + pace * 50 - breath * 5, side * -130 + whack * 200),
            "left leg": (step * -52, ahead * 70),
            "right leg": (step * 52, ahead * 70),
        }
        for name, (target, kick) in targets_and_kicks.items():
            self.springs[name].speed += kick
            self.springs[name].step(target)


class RagdollLook(Solid):
    """Each part's origin is its joint, so turning the part swings it from there."""

    def __init__(self) -> None:
        super().__init__()
        Glow(disc(0.55), parent=self, y=0.06, color="#00000090")
        self.leaning = Solid(parent=self)
        self.facing = Solid(parent=self.leaning, y=HIPS)
        self.torso = Solid(box(0.52, 0.58, 0.34, bevel=0.1), parent=self.facing, color=SHIRT, glow=0.15)
        self.head = Solid(parent=self.torso, y=0.58)
        # The game puts expressions and hats on this.
        self.face = Solid(sphere(1, 16).painted(SKIN), parent=self.head, y=HEAD * 0.88, scale=HEAD, glow=0.3)
        arm, leg = capsule(0.095, 0.46, 8).moved(y=-0.26), capsule(0.115, 0.36, 8).moved(y=-0.26)
        self.arms = [Solid(arm, parent=self.torso, x=x, y=0.5, color=SKIN, glow=0.15) for x in (-0.3, 0.3)]
        self.legs = [Solid(leg, parent=self.facing, x=x, color=TROUSERS, glow=0.15) for x in (-0.14, 0.14)]

    def follow(self, doll: Ragdoll, blend: float, time: float, size: float) -> None:
        now = {name: spring.shown(blend) for name, spring in doll.springs.items()}
        pace = doll.velocity.length / TOP_SPEED
        stretch = math.exp(clamp(now["stretch"], -1, 1))
        self.position = doll.previous.blended(doll.position, blend).at_height(0)
        self.scale, self.rotation_y = max(size, 0.01), (1 - size) * TRIP_SPIN
        self.leaning.rotation = (now["lean z"], 0, now["lean x"])
        self.leaning.y = 0.12 * pace * abs(wave(time, STRIDE))
        self.leaning.y += abs(now["hop"])
        self.leaning.scale = (stretch**-0.5, stretch, stretch**-0.5)
        self.facing.rotation = (0, now["facing"], 0)
        self.torso.rotation = (0, now["sway"], now["sway"] * 0.6)
        self.head.rotation = (now["nod"] - 12, 0, now["loll"])
        self.head.y = 0.58 + max(0, now["stretch"]) * 0.6
        for side, way, arm, leg in zip(("left", "right"), (1, -1), self.arms, self.legs, strict=True):
            arm.rotation = (now[f"{side} arm swing"], 0, way * now[f"{side} arm lift"])
            arm.scale_y = 1 + pace * 0.3
            leg.rotation = (now[f"{side} leg"], 0, way * (4 + pace * 10))
