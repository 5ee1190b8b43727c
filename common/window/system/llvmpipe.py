"""Makes llvmpipe, the software renderer that Linux uses with no graphics card, keep all the cores busy.

It prepares triangles on the game's own thread, and fills in their pixels on threads of its own. Those start
work only when the commands so far are flushed. The sooner that is, the more of the two jobs overlap.
"""

import contextlib
import os
import sys
from pathlib import Path
from typing import Any

from panda3d.core import (
    CallbackNode,
    CullBinManager,
    OmniBoundingVolume,
    PythonCallbackObject,
    loadPrcFileData,
)

from common.window.system import opengl

AFTER_THE_FLOORS = 26  # a cull bin's sort value; the surroundings, with most of the triangles, come at 27


def speed_up(base: Any, after_drawing: int) -> None:
    """`after_drawing` is the sort value for a task that runs once a frame's commands have been given."""

    def flush(task: Any) -> int:
        opengl.call("glFlush")
        return task.cont

    base.taskMgr.add(flush, "flush", sort=after_drawing)
    flush_in_mid_frame(base)
    # Panda3D gives every buffer a colour picture, since some cards need one. A shadow map has no use for it.
    loadPrcFileData("llvmpipe", "gl-force-fbo-color false")
    if sys.platform == "linux":
        draw_without_interrupting()


def flush_in_mid_frame(base: Any) -> None:
    def flush(drawing: Any) -> None:
        opengl.call("glFlush")
        drawing.setLostState(False)  # or Panda3D forgets which arrays are on, and the HUD loses its colours

    CullBinManager.getGlobalPtr().addBin("flush", CullBinManager.BT_unsorted, AFTER_THE_FLOORS)
    node = CallbackNode("flush")
    node.setDrawCallback(PythonCallbackObject(flush))
    node.setBounds(OmniBoundingVolume())  # or Panda3D would cull it
    node.setFinal(True)
    base.render.attachNewNode(node).setBin("flush", 0)


def draw_without_interrupting() -> None:
    """Make llvmpipe's threads wait for a core. If they take Python's as they wake, frames are uneven."""
    for name in Path("/proc/self/task").glob("*/comm"):
        with contextlib.suppress(OSError):  # a thread may have ended, or the system may refuse
            if name.read_bytes().startswith(b"llvmpipe"):
                os.sched_setscheduler(int(name.parent.name), os.SCHED_BATCH, os.sched_param(0))
