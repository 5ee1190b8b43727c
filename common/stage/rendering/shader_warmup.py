"""Makes the graphics driver compile a stage's shaders in its first frame, and not in the middle of play.

A driver compiles a shader when it first draws with it, which can take a tenth of a second. So each hidden
model, such as the sparks, is drawn once out of sight.
"""

from panda3d.core import NodePath, OmniBoundingVolume
from ursina import application

from common.window.patches import AFTER_DRAWING, BEFORE_DRAWING

OUT_OF_SIGHT = (0, -100_000, 0)


def warm_up_shaders(stage: NodePath) -> None:
    copies = NodePath("shader warm-up")
    copies.setPos(OUT_OF_SIGHT)
    copies.node().setBounds(OmniBoundingVolume())  # or Panda3D would cull it
    copies.node().setFinal(True)

    def add_copies(_task: object) -> None:
        if not stage.isEmpty():
            models = stage.findAllMatches("**/+GeomNode")
            for state, model in {model.getNetState(): model for model in models if model.isHidden()}.items():
                copy = model.copyTo(copies)
                copy.setState(state)
                copy.setTag("shadow", model.getNetTag("shadow"))
            copies.reparentTo(stage)
            tasks.add(lambda _task: copies.detachNode(), "end shader warm-up", sort=AFTER_DRAWING)

    tasks = application.base.taskMgr
    tasks.add(add_copies, "shader warm-up", sort=BEFORE_DRAWING)
