"""Turns a mod's model file into a prop: flat triangles, each corner with the colour that it shows."""

from functools import lru_cache

import numpy as np
from panda3d.core import ColorAttrib, GeomVertexReader, LColor, NodePath

from common.levels.errors import LevelError
from common.rotations import Array, cross, unit
from common.stage import Model
from common.window.plain_ursina.assets import ASSETS, KINDS, AssetError
from common.window.plain_ursina.loading import read_model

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
    parts = [
        (part, number)
        for part in root.findAllMatches("**/+GeomNode")
        for number in range(part.node().getNumGeoms())
    ]
    count = sum(
        shape.getNumFaces() for part, number in parts for shape in part.node().getGeom(number).getPrimitives()
    )
    if count > MOST_TRIANGLES:
        raise AssetError(f"the model has {count:,} triangles, and the limit for a prop is {MOST_TRIANGLES:,}")
    rows = np.concatenate([corners_of(part, number) for part, number in parts])
    points, low, high = rows[:, :3], rows[:, :3].min(0), rows[:, :3].max(0)
    points = (points - (low + (high - low) * (0.5, 0, 0.5))) * USUAL_SIZE / max(1e-9, *(high - low))
    normals = unit(cross(points[2::3] - points[::3], points[1::3] - points[::3])).repeat(3, 0)
    return Model(
        points, normals, np.insert(rows[:, 3:6], 3, 1, axis=1), np.arange(len(points)).reshape(-1, 3)
    )


def corners_of(part: NodePath, number: int) -> Array:
    """The place and colour of each corner of each triangle, in one piece of a model."""
    geom, look = part.node().getGeom(number).decompose(), NodePath("look")
    look.setState(part.getNetState().compose(part.node().getGeomState(number)))
    paint, picture = look.getAttrib(ColorAttrib), look.getTexture() and look.getTexture().peek()
    place, color, uv = (
        GeomVertexReader(geom.getVertexData(), name) for name in ("vertex", "color", "texcoord")
    )
    matrix, rows = part.getNetTransform().getMat(), []
    for row in (row for shape in geom.getPrimitives() for row in shape.getVertexList()):
        for reader in (place, color, uv):
            reader.setRow(row)
        own = paint.getColor() if look.hasColor() else color.getData4() if color.hasColumn() else LColor(1)
        texel = LColor(1)
        if picture and uv.hasColumn():
            picture.lookup(texel, *uv.getData2())
        rows.append(
            (*matrix.xformPoint(place.getData3()), *np.prod([own, texel, look.getColorScale()], axis=0))
        )
    return np.array(rows)
