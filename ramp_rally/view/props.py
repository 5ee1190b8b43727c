"""The props that golf's worlds can scatter, besides those that all the games share."""

import random

from common.stage import Model
from common.worlds.props import BARK, MakeProp, around, blob, block, glowing, house, sheet, swaying, tower
from ramp_rally.entities import trees

WHITE, DARK = "#ffffff", "#33303f"
LEAFY = ("tree", "birch", "pine", "snowy_pine", "fir", "palm", "cactus", "neon_palm")  # these take `leaves`


def fir(color: str | None = None) -> Model:
    """The classic course's tree."""
    return trees.tree(random.Random(1), color).scaled(1.3)


def sheep(color: str = WHITE) -> Model:
    legs = Model.joined([block(0.14, 0.4, 0.5).moved(x) for x in (-0.3, 0.3)])
    body = blob(0.5, 0.7, 5).painted(color).grounded(0.6, 0.8)
    head = blob(0.22, 0.4, 5).moved(0.85, 0.55)
    return (legs + head).painted(DARK) + body.moved(-0.2, 0.3) + body.moved(0.25, 0.3)


def hay(color: str = "#f0c850") -> Model:
    bale = tower((0, -0.5), (0.6, -0.5), (0.6, 0.5), sides=8).painted(color)
    return bale.shaded(1 - 0.15 * abs(bale.normals[:, 1])).turned(x=90).moved(y=0.5)


def barn(color: str = "#d9483b") -> Model:
    dome = blob(0.9, 0.8, 7).moved(y=3).painted(color)
    silo = tower((0.8, -0.5), (0.8, 3), sides=7).painted("#e6e2da") + dome
    return house(color, "#5f86b8").moved(-0.8) + silo.moved(1.9)


def crops(color: str = "#7fd04a") -> Model:
    plants = [blob(0.26, 0.45, 4).moved(n % 5 * 0.7 - 1.4, 0.12, n // 5 * 0.8 - 0.8) for n in range(15)]
    return block(3.8, 0.5, 2.6).moved(y=-0.35).painted("#8a5a3a") + Model.joined(plants).painted(color)


def pumpkin(color: str = "#ff8420") -> Model:
    return blob(0.44, 0.55, 7).painted(color).grounded(0.5, 0.75) + block(0.1, 0.72, 0.1).painted("#4f7a2a")


def tent(color: str = "#2fb7c4") -> Model:
    door = block(2.64, 1.1, 1, 0).painted(DARK)
    return (block(2.6, 1.8, 2.6, 0).painted(color).grounded(1.8, 0.8) + door).turned(y=65)


def campfire(color: str = "#ff9d2e") -> Model:
    stones = around(blob(0.2, 0.25, 4).moved(z=0.55), 7).painted("#8b8794")
    return glowing(tower((0.36, 0), (0.3, 0.35), (0, 1), rough=0.3).painted(color)) + stones


def lily(color: str = "#ffb3d9") -> Model:
    return tower((0.42, 0.04), sides=7).painted("#4fbf5a") + blob(0.16, 0.26, 4).moved(0.1).painted(color)


def reeds(color: str = "#6aa83c") -> Model:
    stalk = tower((0.07, 0), (0, 1.3), sides=3).painted(color) + blob(0.08, 0.4, 3).moved(y=0.9).painted(BARK)
    return swaying(around(stalk.turned(z=12).moved(-0.15), 3), 0.1)


def duck(color: str = "#ffe14d") -> Model:
    beak = block(0.2, 0.07, 0.14).moved(0.52, 0.42).painted("#ff8420")
    return swaying((blob(0.36, 0.34, 5) + blob(0.18, 0.32, 5).moved(0.3, 0.3)).painted(color) + beak, 0.2)


def palm(color: str = "#35b558", bark: str = "#b98a55") -> Model:
    stem = tower((0.28, -0.3), (0.19, 1.6), (0.13, 3.4), sides=4).painted(bark)
    frond = sheet((0, 0, 0), (0.4, 0.22, 0.9), (0, 0.42, 1), (-0.4, 0.22, 0.9))
    for side in (0.4, -0.4):
        frond += sheet((side, 0.22, 0.9), (0, -0.4, 2), (0, 0.42, 1))
    model = stem + around(frond, 7).painted(color).moved(y=3.35)
    model.points[:, 0] += model.points[:, 1] ** 2 * 0.05  # it leans
    return swaying(model)


def parasol(color: str = "#ff4f5e") -> Model:
    panel = sheet((0, 2, 0), (0.48, 1.55, 1.15), (-0.48, 1.55, 1.15))
    top = around(panel.painted(color) + panel.turned(y=45), 4)
    towel = block(0.9, 0.06, 1.9).painted(color) + block(0.9, 0.08, 0.4)
    return top + block(0.08, 1.8, 0.08) + towel.moved(1.1, 0, -0.4)


def starfish(color: str = "#ff7a59") -> Model:
    arm = sheet((0, 0.12, 0), (0.13, 0.05, 0.14), (0, 0.05, 0.42), (-0.13, 0.05, 0.14))
    return around(arm, 5).painted(color)


def boat(color: str = "#ff4f5e") -> Model:
    hull = tower((0.55, 0), (0.8, 0.45), sides=6).painted(color)
    hull.points[:, 0] *= 2
    sails = block(0.06, 2.6, 2.2, 0).turned(y=90).moved(y=0.6)
    sails.normals[:] = (0, 1, 0)  # the sun shines through them
    return swaying(hull + sails, 0.08)


def lighthouse(color: str = "#f0453f") -> Model:
    levels = [tower((1.1 - 0.1 * n, n - 0.3), (1 - 0.1 * n, n + 0.7), sides=8) for n in range(4)]
    stripes = [level.painted(WHITE if n % 2 else color) for n, level in enumerate(levels)]
    roof = tower((0.7, 4.5), (0, 5.1), sides=8).painted(color)
    top = tower((0.95, 3.7), (0.95, 3.85), sides=8).painted(DARK) + roof
    return Model.joined([*stripes, top, tower((0.5, 3.8), (0.5, 4.5), sides=6).painted("#fff2a8")])


def sandcastle(color: str = "#ecc57e") -> Model:
    turret = tower((0.34, 0), (0.28, 0.8), (0, 1.2))
    walls = around(turret.moved(0.7, 0, 0.7), 4) + block(1.4, 0.5, 1.4) + turret.scaled(1.5)
    return walls.painted(color).grounded(1, 0.8) + block(0.45, 0.28, 0.04).moved(0.22, 1.7).painted("#ff4f5e")


def water_tower(color: str = "#f2e2c4") -> Model:
    legs = around(block(0.16, 2.6, 0.16).moved(0.65, -0.4, 0.65) + block(1.3, 0.1, 0.1).moved(0, 1, 0.65), 4)
    roof = tower((1.25, 3.5), (0, 4.2), sides=8).painted("#1fb5ad")
    return legs.painted(BARK) + tower((1.05, 2.1), (1.05, 3.5), sides=8).painted(color) + roof


def cactus(color: str = "#3f9e5c") -> Model:
    arm = block(0.7, 0.3, 0.3).moved(0.4) + tower((0.22, 0), (0.22, 0.85), (0, 1), sides=4).moved(0.72)
    stem = tower((0.32, -0.2), (0.34, 2.3), (0, 2.6))
    return (stem + arm.moved(y=1.1) + arm.turned(y=180).moved(y=0.7)).painted(color).grounded(2, 0.75)


def agave(color: str = "#6fae86") -> Model:
    leaf = sheet((0, 0, 0), (0.15, 0.25, 0.3), (0, 0.6, 0.75), (-0.15, 0.25, 0.3))
    return around(leaf, 6).painted(color).grounded(0.6, 0.7)


def hoodoo(color: str = "#d9733f") -> Model:
    layers = [
        ((1.3, -0.4), (0.95, 1)),
        ((0.9, 1), (0.62, 2.1)),
        ((0.6, 2.1), (0.5, 2.7)),
        ((0.95, 2.7), (0.8, 3.3)),
    ]
    rocks = [tower(*layer, sides=6, rough=0.14).painted(color) for layer in layers]
    return Model.joined(
        [rock.shaded(shade) for rock, shade in zip(rocks, (0.85, 1.05, 0.8, 1.12), strict=True)]
    )


def snowman(color: str = "#f0453f") -> Model:
    snow = blob(0.75, 1.15, 7) + blob(0.5, 0.85, 7).moved(y=1.05)
    hat = tower((0.48, 1.8), sides=7) + tower((0.28, 1.8), (0.3, 2.25), sides=7)
    eyes = Model.joined([block(0.1, 0.1, 0.1).moved(x, 1.55, -0.44) for x in (-0.17, 0.17)])
    nose = tower((0.09, 0), (0, 0.5), sides=4).turned(x=-90).moved(0, 1.42, -0.4).painted("#ff8420")
    scarf = tower((0.56, 0.98), (0.5, 1.2), sides=7).painted(color)
    return snow + (hat + eyes + block(2.2, 0.07, 0.07).moved(y=0.9)).painted(DARK) + nose + scarf


def floe(color: str = "#eef4ff") -> Model:
    return tower((0.7, 0), (0.62, 0.14), rough=0.3).painted(color)


def skyscraper(color: str = "#35d6ff") -> Model:
    pane = sheet((-0.2, 0, 0), (0.2, 0, 0), (0.2, 0, 0.3), (-0.2, 0, 0.3)).turned(x=-90)
    lit = [pane.moved(0.55 * (n % 3 - 1), 0.3 + 0.6 * (n // 3), -0.92) for n in (0, 2, 4, 5, 6, 9, 10, 11)]
    lights = around(Model.joined(lit), 4).painted("#ffe9a8")
    walls = block(1.8, 3.2, 1.8).moved(y=-0.4) + block(1.66, 2.94, 1.66) + block(0.8, 3.4, 0.8)
    return glowing(block(1.9, 0.1, 1.9).moved(y=2.8).painted(color) + lights) + walls.painted("#463a96")


def neon_palm(color: str = "#ff4fd8") -> Model:
    model = palm(color, "#5a3fb0").scaled(0.85)
    return glowing(model.shaded(0.75 + 0.25 * model.normals @ (-0.8, 0.6, 0)))


def pyramid(color: str = "#ffd24d") -> Model:
    tip = tower((0.55, 0.95), (0, 1.6), sides=4)
    tip = tip.painted(color).shaded(0.85 + 0.15 * tip.normals[:, 0])
    return glowing(tip) + tower((1.4, -0.2), (0.66, 0.8), sides=4).painted("#3a2d80")


PROPS: dict[str, MakeProp] = {
    make.__name__: make
    for makers in (
        (fir, sheep, hay, pumpkin, tent, campfire, lily, reeds, duck, palm, parasol, starfish, boat),
        (barn, crops, sandcastle, water_tower),
        (lighthouse, cactus, agave, hoodoo, snowman, floe, skyscraper, neon_palm, pyramid),
    )
    for make in makers
}
