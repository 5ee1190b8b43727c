"""Hats. They sit far back on the head, so that a camera above still sees the face."""

from collections.abc import Callable
from functools import cache

from common.stage import Model, box, cone, cylinder, lathe, sphere

SEAT = 0.72  # head radii from the middle of the head up to the brim
TILT = (-20, 0, 9)  # degrees


def striped(radii: list[float], step: float, *colors: str) -> Model:
    """A stack of bands, each `step` high, in colours that take turns."""
    bands = [
        lathe([(radii[n], n * step), (radii[n + 1], (n + 1) * step)], 12).painted(colors[n % len(colors)])
        for n in range(len(radii) - 1)
    ]
    return Model.joined(bands)


def party_hat() -> Model:
    bobble = sphere(0.24, 8).moved(y=1.65).painted("#fff6e0")
    return striped([0.72, 0.54, 0.36, 0.18, 0], 0.42, "#ff4f9a", "#ffe14d") + bobble


def traffic_cone() -> Model:
    foot = box(1.8, 0.16, 1.8).turned(y=20).painted("#e8560f")
    return foot + striped([0.74, 0.63, 0.52, 0.41, 0.3, 0.16], 0.4, "#ff6a1a", "#ffffff")


def top_hat() -> Model:
    felt = cylinder(1.05, 0.1, sides=14) + lathe([(0.62, 0.45), (0.76, 1.5), (0, 1.5)], 14)
    return felt.painted("#6a3fb5") + lathe([(0.66, 0.1), (0.64, 0.46)], 14).painted("#ffd23f")


def viking_helmet() -> Model:
    dome = lathe([(0.95, -0.15), (0.85, 0.25), (0.5, 0.6), (0, 0.72)], 12, smooth=True).painted("#aab6c8")
    horn = lathe([(0.27, 0), (0.24, 0.7), (0, 0.85)], 7).turned(z=70).moved(0.65, 0.15)
    horn = (horn + cone(0.25, 0.95, 7).turned(z=5).moved(1.27, 0.33)).painted("#fff1cf")
    return dome + cylinder(1.0, 0.22, sides=12).moved(y=-0.2).painted("#9a5f2c") + horn + horn.turned(y=180)


def rubber_duck() -> Model:
    body = sphere(0.68, 10).moved(y=0.6) + cone(0.4, 0.75).turned(x=-55).moved(0, 0.7, -0.4)
    duck = (body + sphere(0.45, 10).moved(0, 1.38, 0.35)).painted("#ffdd2e")
    duck += box(0.46, 0.16, 0.45).moved(0, 1.24, 0.85).painted("#ff6a1a")
    for x in (-0.24, 0.24):
        duck += sphere(0.09, 6).moved(x, 1.56, 0.66).painted("#1c1428")
    return duck.turned(y=50)


def crown() -> Model:
    gold = lathe([(0.72, 0), (0.84, 0.45), (0.7, 0.45)], 12).painted("#ffc42e")
    point = cone(0.3, 0.65, 4).painted("#ffc42e") + sphere(0.13, 6).moved(y=0.65).painted("#fff6e0")
    points = [point.turned(x=14).moved(0, 0.4, 0.68).turned(y=60 * n) for n in range(6)]
    return Model.joined([gold, sphere(0.62, 10).moved(y=0.3).painted("#d42a4c"), *points])


def chefs_hat() -> Model:
    puffs = [sphere(0.52, 8).moved(0, 1.1, 0.48).turned(y=72 * n) for n in range(5)]
    cloth = Model.joined([cylinder(0.7, 0.9, sides=12), sphere(0.6, 8).moved(y=1.3), *puffs])
    return cloth.painted("#fffaf0") + cylinder(0.74, 0.22, sides=12).painted("#e0384c")


def wizards_hat() -> Model:
    felt = cylinder(1.25, 0.08, sides=14) + lathe([(0.72, 0), (0.3, 1.35)], 12)
    felt += cone(0.33, 0.95, 12).turned(z=32).moved(y=1.22)
    spots = [
        sphere(0.13, 5).moved(0, 0.5 + n % 2 * 0.4, 0.54 - n % 2 * 0.12).turned(y=45 * n) for n in range(8)
    ]
    return felt.painted("#3558e0") + Model.joined([cylinder(0.75, 0.25, sides=12), *spots]).painted("#ffd23f")


def pumpkin() -> Model:
    lobes = [sphere(0.62, 8).moved(0, 0.55, 0.42).turned(y=60 * n) for n in range(6)]
    stalk = lathe([(0.2, 0.9), (0.13, 1.55), (0, 1.55)], 5).painted("#4f9a3a")
    return Model.joined(lobes).painted("#ff8a1e") + stalk


HATS: dict[str, Callable[[], Model]] = {
    "Party hat": party_hat,
    "Traffic cone": traffic_cone,
    "Top hat": top_hat,
    "Viking helmet": viking_helmet,
    "Rubber duck": rubber_duck,
    "Crown": crown,
    "Chef's hat": chefs_hat,
    "Pumpkin": pumpkin,
    "Wizard's hat": wizards_hat,
}


@cache
def hat(name: str) -> Model:
    """One of the HATS, in its place on the head."""
    return HATS[name]().moved(y=SEAT).turned(*TILT)
