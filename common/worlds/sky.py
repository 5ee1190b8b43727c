"""The sky, and what drifts through the air. The shader scenery.vert moves them."""

from typing import NamedTuple

import numpy as np

from common.colors import rgba
from common.stage import Model, lathe, ring, sphere
from common.worlds.props import blob, fallen_leaf, glowing, sheet, tower
from common.worlds.scatter import copies
from common.worlds.world import Drift, Sky, World

SKY_TOP = 16.0  # degrees above the horizon at which the sky has its last colour
SUN_HEIGHT = 4.0  # degrees; it is drawn low and ahead, where a camera can see it
MOST_CLOUDS, STARS = 50, 300


def cloud() -> Model:
    puffs = ((0, 0, 1.15), (1.2, 0.25, 0.85), (-1.25, -0.1, 0.8), (2.1, 0, 0.5))
    model = Model.joined([sphere(radius, 8).moved(x, 0, z) for x, z, radius in puffs])
    return model.only(model.points[model.triangles, 1].min(1) > -0.01)  # its underside is flat


def sky_model(world: World, sky: Sky) -> Model:
    """A dome round the camera, with its stars, sun and clouds in the order that they are painted."""
    random, colors = np.random.default_rng(1), [world.light.background, *sky.colors]
    heights = np.tan(np.radians(np.linspace(0, 1, len(colors)) ** 1.5 * SKY_TOP))
    dome = lathe([*((1, height) for height in heights), (0, 2)], 16)
    for color, height in zip(colors, heights, strict=True):
        dome = dome.painted(color, where=dome.points[:, 1] >= height - 1e-6)

    def hung(model: Model, heading: float, degrees_up: float) -> Model:
        return model.moved(z=1).turned(x=-degrees_up, y=heading)

    parts = [dome]
    if sky.stars:
        angles, ups = random.uniform((-np.pi, 0.02), (np.pi, 0.35), (STARS, 2)).T
        places = np.stack([np.sin(angles), ups, np.cos(angles)], 1)
        parts.append(copies(ring(0, 0.002, 4).turned(x=-90), places, random.uniform(0.6, 1.4, STARS), angles))
    if sky.sun:
        parts.append(hung(ring(0, 0.045, 24).turned(x=-90).painted(sky.sun), 60, SUN_HEIGHT))
    puff = cloud().painted(sky.cloud_color).grounded(1, 0.88)
    puff.colors[:, 3] = 2  # which makes it drift
    count = round(sky.clouds * MOST_CLOUDS)
    for number in range(count):
        size, up = random.uniform((0.012, 1), (0.03, 7))
        parts.append(hung(puff.scaled(size), (number + random.random()) * 360 / count, up))
    return Model.joined(parts)


class Drifter(NamedTuple):
    model: Model
    color: str
    heights: tuple[float, float]  # units
    velocity: tuple[float, float, float]  # units/s
    wander: float = 0.0  # units to each side of its path
    tumble: float = 0.0  # radians a second
    flap: float = 0.0  # the same, of its wings
    twinkle: float = 0.0  # how much of its size comes and goes


def drifters() -> dict[str, Drifter]:
    wing = sheet((0.25, 0, 0), (-0.2, 0, 0), (0.1, 0, 0.5))
    wing += sheet((0.1, 0, 0.5), (-0.12, 0, 0.25), (-0.3, 0, 1))
    body = sheet((0.5, 0, 0), (-0.55, 0, 0.13), (-0.55, 0, -0.13))
    petal = sheet((0, 0, 0), (0.22, 0, 0.26), (-0.2, 0, 0.24))
    speck = glowing(tower((0.085, 0), (0, 0.12), sides=5))
    return {
        "birds": Drifter(body + wing + wing.turned(x=180), "#ffffff", (6, 9), (3.2, 0, 0.5), 1.2, flap=6),
        "butterflies": Drifter(petal + petal.turned(x=180), "#ffe36e", (1, 3), (0.7, 0, 0.2), 1.6, flap=15),
        "clouds": Drifter(cloud().scaled(2), "#ffffff", (-22, -12), (0.5, 0, 0)),
        "dust": Drifter(speck, "#ffe9c4", (0, 5), (2.6, 0, 0.4), 0.7, twinkle=0.5),
        "embers": Drifter(speck, "#ff9a48", (0, 8), (0.2, 0.9, 0), 0.5, twinkle=0.6),
        "fireflies": Drifter(speck, "#e4ff7a", (0.6, 3), (0.1, 0, 0.1), 1.3, twinkle=1),
        "leaves": Drifter(fallen_leaf("#ffffff"), "#f08a2a", (0, 9), (1, -0.9, -0.2), 0.8, 2.2),
        "rain": Drifter(glowing(blob(0.02, 0.8, 3)), "#cfe0ff", (0, 12), (0.5, -16, 0)),
        "snow": Drifter(speck, "#ffffff", (0, 12), (0.5, -1.5, 0), 0.5),
    }


def drift_model(drift: Drift, drifter: Drifter, seed: int) -> Model:
    """All the copies lie at the origin. In place of a normal, each point has its copy's random start."""
    random = np.random.default_rng(seed)
    colors = np.array([rgba(code) for code in drift.colors or [drifter.color]])
    model, count = drifter.model, drift.count
    if model.colors[0, 3]:  # the shader has no normals to light it by
        model = model.shaded(0.82 + 0.18 * model.normals @ (-0.6, 0.8, 0))
    swarm = copies(model, np.zeros((count, 3)), random.uniform(0.7, 1.2, count) * drift.size, np.zeros(count))
    swarm.normals[:] = random.random((count, 3)).repeat(len(model.points), 0)
    swarm.colors[:] *= colors[np.arange(count) % len(colors)].repeat(len(model.points), 0)
    return swarm
