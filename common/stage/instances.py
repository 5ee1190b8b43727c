"""Hardware instancing: many copies of a model in one draw call. As many Entities would be too slow."""

import numpy as np
from panda3d.core import Geom, GeomVertexArrayFormat, GeomVertexFormat, OmniBoundingVolume

from common.rotations import Array
from common.stage.model import Model
from common.stage.solid import Solid
from common.stage.stage import Stage

AT_REST = 30  # frames; the shadows of copies that have not moved for this long are cached


class Instances(Solid):
    def __init__(self, model: Model, gloss: float = 0.0) -> None:
        super().__init__(model, gloss)
        self.features += ("INSTANCED",)
        self.repaint()
        self.setTag("shadow", "instanced")  # so that the shadow pass uses an instancing shader too

        per_instance = GeomVertexArrayFormat()
        for column in ("instance_place", "instance_rotation", "instance_color"):
            per_instance.addColumn(column, 4, Geom.NT_float32, Geom.C_other)
        per_instance.addColumn("instance_stretch", 1, Geom.NT_float32, Geom.C_other)
        per_instance.setDivisor(1)
        node = self.model.node()
        data = node.modifyGeom(0).modifyVertexData()
        layout = GeomVertexFormat(data.getFormat())
        layout.addArray(per_instance)
        data.setFormat(GeomVertexFormat.registerFormat(layout))
        node.setBounds(OmniBoundingVolume())  # the copies can be anywhere
        node.setFinal(True)
        self._least_bytes = len(model.points) * per_instance.getStride()  # Panda3D wants a row for each point
        self.placed = b""  # where the copies are, which is all that their shadows depend on
        self._sent, self._unmoved = b"", 0
        self.visible = False

    def place(self, poses: Array, scales: Array, colors: Array, stretches: Array | float = 1.0) -> None:
        """Set the copies. Each has a row: a position and quaternion; a scale; red, green, blue and glow.

        A stretch makes a copy that many times longer along its own y axis.
        """
        rows = np.empty((len(poses), 13), np.float32)
        rows[:, :3], rows[:, 3], rows[:, 4:8] = poses[:, :3], scales, poses[:, 3:]
        rows[:, 8:12], rows[:, 12] = colors, stretches
        placed, sent = rows[:, :8].tobytes() + rows[:, 12].tobytes(), rows.tobytes()
        self.placed, self._unmoved = placed, self._unmoved + 1 if placed == self.placed else 0
        if self._unmoved == AT_REST:
            Stage.current.shadows.cache(self)
        if self.visible != (len(rows) > 0):
            self.visible = len(rows) > 0
        if sent != self._sent:
            self._sent = sent
            data = self.model.node().modifyGeom(0).modifyVertexData()
            # The handle holds a lock. In a variable, the watchdog's thread might be the one to free it.
            data.modifyArrayHandle(1).setData(sent.ljust(self._least_bytes, b"\0"))
            if len(rows) != self.getInstanceCount():
                self.setInstanceCount(len(rows))
