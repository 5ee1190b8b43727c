"""Triangles as rows of numbers: three rows for each triangle, with one corner in each row."""

import numpy as np
from panda3d.core import (
    ColorAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
)

from common.rotations import Array

POINT, NORMAL, RGB, ALPHA, UV = slice(0, 3), slice(3, 6), slice(6, 9), 9, slice(10, 12)  # a row's columns
WIDTH = 12
GAMMA = 2.2  # a screen colour to this power is linear light


def row_format(uv_name: str = "texcoord") -> GeomVertexFormat:
    layout = GeomVertexArrayFormat()
    layout.addColumn("vertex", 3, Geom.NT_float32, Geom.C_point)
    layout.addColumn("normal", 3, Geom.NT_float32, Geom.C_normal)
    layout.addColumn("color", 4, Geom.NT_float32, Geom.C_color)
    layout.addColumn(uv_name, 2, Geom.NT_float32, Geom.C_texcoord)
    return GeomVertexFormat.registerFormat(layout)


def rows_of(geom: Geom, uv_name: str = "texcoord") -> Array:
    """The corners of one of Panda3D's meshes. What it lacks is zero, but a missing colour is white."""
    triangles = geom.decompose()
    triangles.makeNonindexed(False)
    data = triangles.getAnimatedVertexData(True).convertTo(row_format(uv_name))
    return np.frombuffer(data.getArray(0).getHandle().getData(), np.float32).reshape(-1, WIDTH).astype(float)


def box_mapping(points: Array, facing: Array) -> Array:
    """Places on a texture, which is projected along the axis nearest to each face's normal, once a unit."""
    x, y, z = points.T
    axis = abs(facing).argmax(1)
    side = np.sign(facing[range(len(points)), axis])
    across = np.choose(axis, [z * side, x, -x * side])
    up = np.choose(axis, [y, z, y])
    return np.column_stack([across, up])


def geom_of(rows: Array) -> Geom:
    """One of Panda3D's meshes. Corners that lack a normal or a place on the texture are given one."""
    a, b, c = (rows[corner::3, POINT] for corner in range(3))
    facing = np.repeat(np.cross(c - a, b - a), 3, axis=0)
    normals = np.where(rows[:, NORMAL].any(1, keepdims=True), rows[:, NORMAL], facing)
    rows[:, NORMAL] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-20)
    if not rows[:, UV].any():
        rows[:, UV] = box_mapping(rows[:, POINT], facing)
    packed = rows.astype(np.float32).view(f"V{4 * WIDTH}")  # each row as one value, to find equal ones
    corners, indices = np.unique(packed, return_inverse=True)
    data = GeomVertexData("mesh", row_format(), Geom.UH_static)
    data.modifyArrayHandle(0).setData(corners.tobytes())
    triangles = GeomTriangles(Geom.UH_static)
    triangles.setIndexType(Geom.NT_uint32)
    triangles.modifyVertices().modifyHandle().setData(indices.astype(np.uint32).tobytes())
    geom = Geom(data)
    geom.addPrimitive(triangles)
    return geom


def fill_in(model: NodePath, column: str) -> None:
    """If a model lacks its "normal" or its "texcoord" column, work that out."""
    for part in (model, *model.findAllMatches("**/+GeomNode")):
        if not part.node().isGeomNode():
            continue
        for number, geom in enumerate(part.node().getGeoms()):
            if geom.getPrimitiveType() == Geom.PT_polygons and not geom.getVertexData().hasColumn(column):
                part.node().setGeom(number, geom_of(rows_of(geom)))


def add_part(model: NodePath, rows: Array) -> NodePath:
    """Add the triangles of one material to a model."""
    part = model.attachNewNode(GeomNode("part"))
    part.node().addGeom(geom_of(rows))
    part.setAttrib(ColorAttrib.makeVertex())
    return part
