"""Hardware instancing: many copies of a model in one draw call. As many Entities would be too slow."""

import numpy as np
from panda3d.core import Geom, GeomVertexArrayFormat, GeomVertexFormat, OmniBoundingVolume

from common.rotations import Array
from common.stage.model import Model
from common.stage.solid import Solid


class Instances(Solid):
    def __init__(self, model: Model, gloss: float = 0.0) -> None:
        super().__init__(model, gloss)
        self.features += ("INSTANCED",)
        self.repaint()
        self.setTag("shadow", "instanced")  # so that the shadow pass uses an instancing shader too

        per_instance = GeomVertexArrayFormat()
        for column in ("instance_place", "instance_rotation", "instance_color"):
            per_instance.addColumn(column, 4, Geom.NT_float32, Geom.C_other)
        per_instance.setDivisor(1)
        node = self.model.node()
        data = node.modifyGeom(0).modifyVertexData()
        layout = GeomVertexFormat(data.getFormat())
        layout.addArray(per_instance)
        data.setFormat(GeomVertexFormat.registerFormat(layout))
        node.setBounds(OmniBoundingVolume())  # the copies can be anywhere
        node.setFinal(True)
        self._least_rows = len(model.points)
        self.visible = False

    def place(self, poses: Array, scales: Array, colors: Array) -> None:
        """Set the copies. Each has a row: a position and quaternion; a scale; red, green, blue and glow."""
        count = len(poses)
        self.visible = count > 0
        rows = np.zeros((max(count, self._least_rows), 12), np.float32)  # Panda3D wants a row for each point
        rows[:count, :3], rows[:count, 3] = poses[:, :3], scales
        rows[:count, 4:8], rows[:count, 8:] = poses[:, 3:], colors
        self.model.node().modifyGeom(0).modifyVertexData().modifyArrayHandle(1).copyDataFrom(rows.ravel())
        self.setInstanceCount(count)
