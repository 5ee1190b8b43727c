"""Turns a mod's model file into a prop: each triangle takes one colour from its texture."""

from functools import lru_cache

import numpy as np
from panda3d.core import LColor, NodePath

from common.levels.errors import LevelError
from common.stage import Model
from common.window.plain_ursina.assets import ASSETS, KINDS, AssetError
from common.window.plain_ursina.loading import read_model
from common.window.plain_ursina.meshes import NORMAL, POINT, RGB, UV, WIDTH, rows_of

MOST_TRIANGLES = 5000
USUAL_SIZE = 3.0  # units along its longest side, whatever units the file has


def model_from_file(name: str) -> Model | None:
    """None if there is no such file. Raises LevelError if it cannot be used."""
    if (file := ASSETS.search(name, KINDS["model"][0])) is None:
        return None
    try:
        return as_model(read_model(file))
    except AssetError as error:
        raise LevelError(str(error), key="name") from None


@lru_cache(32)
def as_model(root: NodePath) -> Model:
    parts = [(part, rows_of(part.node().getGeom(0))) for part in root.getChildren()]
    if (count := sum(len(rows) for _, rows in parts) // 3) > MOST_TRIANGLES:
        raise AssetError(f"the model has {count:,} triangles, and the limit for a prop is {MOST_TRIANGLES:,}")
    for part, rows in parts:
        if part.hasTexture() and (picture := part.getTexture().peek()):
            texel = LColor()
            for triangle in rows.reshape(-1, 3, WIDTH):
                picture.lookup(texel, *triangle[:, UV].mean(0))
                triangle[:, RGB] *= tuple(texel)[:3]
    rows = np.concatenate([rows for _, rows in parts])
    low, high = rows[:, POINT].min(0), rows[:, POINT].max(0)
    points = (rows[:, POINT] - low - (high - low) * (0.5, 0, 0.5)) * USUAL_SIZE / max(1e-9, *(high - low))
    colors = np.insert(rows[:, RGB], 3, 1, axis=1)
    return Model(points, rows[:, NORMAL], colors, np.arange(len(rows)).reshape(-1, 3))
