"""A driver builds a shader when it first draws with it, which can stop the game for a tenth of a second.

So in a stage's first frame, all that is hidden, such as the sparks, is drawn once where nobody can see it.
"""

from panda3d.core import NodePath, OmniBoundingVolume
from ursina import application

from common.window.patches import AFTER_DRAWING, BEFORE_DRAWING

OUT_OF_SIGHT = (0, -100_000, 0)


def rehearse(stage: NodePath) -> None:
    wings = NodePath("rehearsal")
    wings.setPos(OUT_OF_SIGHT)
    wings.node().setBounds(OmniBoundingVolume())  # or Panda3D would see that it need not be drawn
    wings.node().setFinal(True)

    def enter(_task: object) -> None:
        if not stage.isEmpty():
            models = stage.findAllMatches("**/+GeomNode")
            for state, model in {model.getNetState(): model for model in models if model.isHidden()}.items():
                double = model.copyTo(wings)
                double.setState(state)
                double.setTag("crowd", model.getNetTag("crowd"))
            wings.reparentTo(stage)
            tasks.add(lambda _task: wings.detachNode(), "rehearsal over", sort=AFTER_DRAWING)

    tasks = application.base.taskMgr
    tasks.add(enter, "rehearsal", sort=BEFORE_DRAWING)
