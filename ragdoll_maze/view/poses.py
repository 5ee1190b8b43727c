"""The ragdoll's poses. Each is a function of the seconds since it began, and says which face goes with it."""

from typing import NamedTuple

from common.kinematics import ZERO, Vec, clamp, toward, wave
from common.simulation import Point

Limbs = tuple[float, float, float, float]  # degrees: the left's swing back and lift outward, then the right's

SLAP_TIME = 0.42  # seconds
FALL_DEPTH = 2.3  # units
DANCE_TIME, FLIP_TIME, LIE_TIME, RISE_TIME = 1.7, 0.7, 1.1, 0.5  # seconds, for each part of the celebration


class Pose(NamedTuple):
    mood: str
    arms: Limbs = (0, 20, 0, 20)
    legs: Limbs = (0, 5, 0, 5)
    body: Point = (0, 180, 0)  # degrees about the hips: pitch, heading and roll. 180 faces the camera.
    height: float = 0.0  # units
    shift: Vec = ZERO
    scale: Point = (1, 1, 1)


def slapped(time: float, way: Vec) -> Pose:
    """Flat against the wall that lies that way, and then peeling off it."""
    flat = clamp(3 * (1 - time / SLAP_TIME), 0, 1)
    x, z = (1 + flat * (-0.5 if abs(along) > 0.5 else 0.35) for along in way)
    limbs = (0, 125, 0, 105), (0, 42, 0, 30)
    return Pose("wince", *limbs, (0, 180 - 50 * way.x, 8), 0.3 * flat, way * (0.22 * flat), (x, 1.12, z))


def windmilling(time: float, heading: float) -> Pose:
    spin, kick = time * 1150, 50 * wave(time, 0.24)
    body = (-12, 180 + 30 * wave(heading + 180, 360), 14 * wave(time, 0.55))
    return Pose("scared", (0, spin, 25, 150 - spin), (kick - 35, 28, -kick - 35, 28), body, 0.05)


def surfing(time: float, heading: float) -> Pose:
    rock = 14 * wave(time, 0.8)
    body = (0, 180 + 30 * wave(heading + 180, 360), rock * 0.6)
    return Pose("happy", (0, 88 + rock, 0, 88 - rock), (0, 30, 0, 30), body, -0.05)


def shoving(time: float, heading: float, moving: bool) -> Pose:
    """Both hands on a crate, with its legs running whether or not that moves."""
    run = wave(time, 0.3) * (38 if moving else 20)
    legs = (18 + run, 8, 18 - run, 8)
    return Pose("wince", (-112, 14, -112, 14), legs, (26, heading, run / 9), -0.06, toward(heading) * -0.14)


def flying(time: float, heading: float, share: float) -> Pose:
    """Spread out like a star, and going once head over heels. `share` runs from 0 to 1."""
    flap = 22 * wave(time, 0.16)
    limbs = (0, 120 + flap, 0, 120 - flap), (flap, 45, -flap, 45)
    return Pose("happy", *limbs, (0, 180, (360 if heading % 360 < 180 else -360) * -share))


def tumbling(time: float, share: float) -> Pose:
    """It hangs in the air for a moment, and then goes head over heels. `share` runs from 0 to 1."""
    flap, fall = 35 * wave(time, 0.14), clamp((share - 0.2) / 0.8, 0, 1)
    size = 1 - 0.65 * fall**2
    limbs = (0, 135 + flap, 0, 135 - flap), (flap, 35, -flap, 35)
    return Pose("scared", *limbs, (-30, 180, 330 * fall), 0.3 - FALL_DEPTH * fall**2, ZERO, (size,) * 3)


def cowering(time: float) -> Pose:
    shiver = wave(time, 0.11)
    arms = (0, 152 + 9 * shiver, 0, 152 - 9 * shiver)
    return Pose("scared", arms, (0, -9, 0, -9), (0, 180, 5 * shiver), scale=(1.06, 0.88, 1.06))


def reeling(time: float) -> Pose:
    """Sitting down, with its body going round."""
    body = (14 * wave(time + 0.2, 0.8), 180, 16 * wave(time, 0.8))
    return Pose("dizzy", (0, 40, 0, 40), (-82, 26, -82, 26), body, -0.42)


def lying(time: float) -> Pose:
    twitch = -70 * max(0, wave(time, 0.5))
    return Pose("dizzy", (0, 110, 0, 60), (twitch, 28, 0, 18), (-50, 150, 0), -0.3)


def celebrating(time: float) -> Pose:
    """A dance with no two limbs in time, and a backflip that does not come off."""
    time %= DANCE_TIME + FLIP_TIME + LIE_TIME + RISE_TIME
    if time < DANCE_TIME:
        swing, kick = wave(time, 0.45), wave(time, 0.7)
        arms = (0, 110 + 60 * swing, 0, 110 - 60 * wave(time, 0.37))
        legs = (0, 8 + 70 * max(0, kick), 0, 8 + 70 * max(0, -kick))
        return Pose("happy", arms, legs, (0, 180 + 25 * swing, -22 * kick), 0.25 * abs(kick))
    if (share := (time - DANCE_TIME) / FLIP_TIME) < 1:
        height = 5 * share * (1 - share) - 0.3 * share
        return Pose(
            "scared", (0, 150, 0, 120), (-60, 30, 20, 30), (-410 * share, 180 - 30 * share, 0), height
        )
    if (rise := (time - DANCE_TIME - FLIP_TIME - LIE_TIME) / RISE_TIME) < 0:
        return lying(time)
    body = (-50 * (1 - rise), 150 + 30 * rise, 0)
    return Pose("happy", (0, 170, 0, 30), body=body, height=-0.3 * (1 - rise))
