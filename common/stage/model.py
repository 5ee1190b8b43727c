"""A model is a mesh of coloured triangles. Move, turn and paint models, and add them together."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import (
    BoundingVolume,
    ColorAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
)

from common.colors import AnyColor, rgba
from common.levels.progress import checkpoint
from common.rotations import Array, cross


def turned_axes(*degrees: float) -> Array:
    """Where the x, y and z axes point after a turn. It is many times quicker than going by a quaternion."""
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(a), math.cos(a)) for a in map(math.radians, degrees))
    roll = np.array([(cz, -sz, 0), (sz, cz, 0), (0, 0, 1)])
    return roll @ [(1, 0, 0), (0, cx, sx), (0, -sx, cx)] @ [(cy, 0, -sy), (0, 1, 0), (sy, 0, cy)]


@cache
def vertex_format() -> GeomVertexFormat:
    layout = GeomVertexArrayFormat()
    layout.addColumn("vertex", 3, Geom.NT_float32, Geom.C_point)
    layout.addColumn("normal", 3, Geom.NT_float32, Geom.C_normal)
    layout.addColumn("color", 4, Geom.NT_float32, Geom.C_color)
    return GeomVertexFormat.registerFormat(layout)


@dataclass(frozen=True, eq=False)
class Model:
    """A triangle mesh. Every method gives a new model, and leaves this one as it is."""

    points: Array
    normals: Array  # which way the surface faces at each point
    colors: Array
    triangles: NDArray[np.int64]  # three indices into the points for each

    @staticmethod
    def of(points: ArrayLike, normals: ArrayLike, triangles: ArrayLike) -> "Model":
        """A white model. The corners of a triangle may come in either order."""
        points, normals = np.reshape(points, (-1, 3)) * 1.0, np.reshape(normals, (-1, 3)) * 1.0
        corners = np.array(triangles, int).reshape(-1, 3)
        a, b, c = points[corners.T]
        winding = (cross(b - a, c - a) * normals[corners].sum(1)).sum(1)
        corners = np.where(winding[:, None] > 0, corners[:, ::-1], corners)  # back faces are not drawn
        return Model(points, normals, np.ones((len(points), 4)), corners[abs(winding) > 1e-12])

    @staticmethod
    def joined(models: Sequence["Model"]) -> "Model":
        """Many models as one, which draws much faster."""
        checkpoint()
        starts = itertools.accumulate((len(model.points) for model in models[:-1]), initial=0)
        return Model(
            np.concatenate([model.points for model in models]),
            np.concatenate([model.normals for model in models]),
            np.concatenate([model.colors for model in models]),
            np.concatenate([model.triangles + start for model, start in zip(models, starts, strict=True)]),
        )

    def __add__(self, other: "Model") -> "Model":
        return Model.joined([self, other])

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Model":
        return Model(self.points + np.array([x, y, z]), self.normals, self.colors, self.triangles)

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Model":
        """A copy, turned as an Entity would be by rotation=(x, y, z)."""
        axes = turned_axes(x, y, z)
        return replace(self, points=self.points @ axes, normals=self.normals @ axes)

    def scaled(self, factor: float) -> "Model":
        return replace(self, points=self.points * factor)

    def painted(self, color: AnyColor, where: NDArray[np.bool_] | None = None) -> "Model":
        """A copy, painted all over or only at some points, such as where=model.points[:, 1] > 0."""
        colors = self.colors.copy()
        colors[slice(None) if where is None else where] = rgba(color)
        return replace(self, colors=colors)

    def tinted(self, color: AnyColor) -> "Model":
        """A copy whose colours are multiplied by another."""
        return replace(self, colors=self.colors * rgba(color))

    def shaded(self, brightness: float | Array) -> "Model":
        """A copy that is darker (under 1) or lighter, all over or with a number for each point."""
        colors = self.colors.copy()
        colors[:, :3] *= np.reshape(brightness, (-1, 1))
        return replace(self, colors=colors)

    def grounded(self, height: float, darkest: float = 0.6) -> "Model":
        """A copy that is darker near the ground (fake ambient occlusion), so it does not seem to float."""
        return self.shaded(np.interp(self.points[:, 1], (0, height), (darkest, 1)))

    def without_side(self, direction: ArrayLike) -> "Model":
        """A copy without the triangles that face in a direction, for when something else hides them."""
        return self.only(self.normals[self.triangles[:, 0]] @ np.asarray(direction) < 0.99)

    def flush_with(self, direction: ArrayLike, distance: float, within: float, capped: bool) -> "Model":
        """A copy stretched to meet a neighbour at a distance. Unless `capped`, that end is left open."""
        gap = distance - self.points @ np.asarray(direction)
        near = gap < within
        stretched = replace(self, points=self.points + np.outer(gap * near, np.asarray(direction)))
        return stretched if capped else stretched.only(~near[self.triangles].all(1))

    def only(self, wanted: NDArray[np.bool_]) -> "Model":
        """A copy with only some of its triangles."""
        used, triangles = np.unique(self.triangles[wanted], return_inverse=True)
        return Model(self.points[used], self.normals[used], self.colors[used], triangles.reshape(-1, 3))

    def to_node(self, parts: NDArray[np.int64] | None = None) -> NodePath:
        """The model in the form that an Entity takes. `parts` numbers groups of triangles, for culling."""
        data = GeomVertexData("model", vertex_format(), Geom.UH_static)
        rows = np.hstack([self.points, self.normals, self.colors], dtype=np.float32)
        data.modifyArrayHandle(0).copyDataFrom(rows.ravel())
        node, corners = GeomNode("model"), self.triangles.astype(np.uint32)
        for part in [corners] if parts is None else [corners[parts == number] for number in np.unique(parts)]:
            triangles = GeomTriangles(Geom.UH_static)
            triangles.setIndexType(Geom.NT_uint32)
            triangles.modifyVertices().modifyHandle().copyDataFrom(part.ravel())
            geom = Geom(data)
            geom.addPrimitive(triangles)
            if parts is not None:
                geom.setBoundsType(BoundingVolume.BT_box)  # which fits more closely than a sphere
            node.addGeom(geom)
        node.setAttrib(ColorAttrib.makeVertex())
        return NodePath(node)
