"""Lines and dots that change in every frame, all drawn in one go."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import (
    ColorAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    OmniBoundingVolume,
)

from common import theme
from common.hud.widget import Widget
from common.rotations import Array
from common.window.shaders import shader

CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])  # of the quad that each line is drawn on
TRIANGLES = np.array([0, 1, 2, 0, 2, 3])


def joined_up(points: ArrayLike) -> Array:
    """The lines from each point to the next."""
    points = np.asarray(points, float)
    return np.stack([points[..., :-1, :], points[..., 1:, :]], -2).reshape(-1, 2, points.shape[-1])


class Sketch(Widget):
    """Add lines, in the window's real pixels, and then show_all()."""

    def __init__(self) -> None:
        super().__init__()
        layout = GeomVertexArrayFormat()
        layout.addColumn("vertex", 2, Geom.NT_float32, Geom.C_point)
        layout.addColumn("stroke", 4, Geom.NT_float32, Geom.C_other)
        layout.addColumn("color", 4, Geom.NT_float32, Geom.C_color)
        self.layout = GeomVertexFormat.registerFormat(layout)
        self.drawing = GeomNode("sketch")
        self.drawing.setAttrib(ColorAttrib.makeVertex())
        self.drawing.setBounds(OmniBoundingVolume())
        self.drawing.setFinal(True)
        self.attachNewNode(self.drawing).setShader(shader("stroke"))
        self.strokes: list[Array] = []

    def lines(self, ends: ArrayLike, color: str, width: float) -> None:
        """Each line is a pair of points. One with no length is a dot."""
        ends = np.reshape(ends, (-1, 4))
        strokes = np.empty((len(ends), 9))
        strokes[:, :4], strokes[:, 4:] = ends, (width / 2, *theme.rgba(color))
        self.strokes.append(strokes)

    def show_all(self) -> None:
        """Replace the picture with what has been added since the last time."""
        strokes, self.strokes = np.concatenate([np.zeros((0, 9)), *self.strokes]), []
        self.drawing.removeAllGeoms()
        # As complex numbers, so that one multiplication turns each quad to lie along its line.
        start, end = strokes[:, 0:1] - 1j * strokes[:, 1:2], strokes[:, 2:3] - 1j * strokes[:, 3:4]
        length, radius = abs(end - start), strokes[:, 4:5]
        along = length / 2 + CORNERS[:, 0] * (length / 2 + radius + 1)
        across = CORNERS[:, 1] * (radius + 1)
        corners = start + (along + 1j * across) * np.exp(1j * np.angle(end - start))
        rows = np.empty((len(strokes), 4, 10), np.float32)
        for column, values in enumerate((corners.real, corners.imag, along, across, length, radius)):
            rows[..., column] = values
        rows[..., 6:] = strokes[:, None, 5:]

        data = GeomVertexData("sketch", self.layout, Geom.UH_stream)
        data.modifyArrayHandle(0).copyDataFrom(rows.ravel())
        triangles = GeomTriangles(Geom.UH_stream)
        triangles.setIndexType(Geom.NT_uint32)
        indices = 4 * np.arange(len(strokes))[:, None] + TRIANGLES
        triangles.modifyVertices().modifyHandle().copyDataFrom(indices.astype(np.uint32).ravel())
        geom = Geom(data)
        geom.addPrimitive(triangles)
        geom.setBounds(OmniBoundingVolume())
        self.drawing.addGeom(geom)
