"""Split screen: a pane is one half of the window, with a camera and a lamp of its own."""

from typing import Any

from panda3d.core import BitMask32, Camera, NodePath
from ursina import application, camera, scene

from common.simulation import Point
from common.stage.stage import Stage
from common.view import SCREEN_HEIGHT, Pixel, View
from common.window.shaders import live_input

SEEN_IN_PANE = (BitMask32.bit(5), BitMask32.bit(6))  # see SEEN_BY_CAMERA
OWN_INPUTS = ("eye", "lamp", "fog")  # of the shaders


class Pane:
    """Number 0 is the left half, or the top half of a tall window. It counts its own height as 720 pixels."""

    def __init__(self, stage: Stage, number: int) -> None:
        self.stage, self.number = stage, number
        self.camera = stage.attachNewNode(Camera("pane"))
        self.camera.node().setCameraMask(SEEN_IN_PANE[number])
        # The stage's own camera sees nothing, but still comes last: antialiasing covers only the last region.
        application.base.cam.node().setCameraMask(BitMask32.allOff())
        self.region: Any = None
        self.inputs = {name: live_input(type(shared)) for name, shared in self._shared_inputs().items()}
        state = NodePath("pane")
        for name, value in self.inputs.items():
            state.setShaderInput(name, value, priority=1)  # so that it wins over the stage's
        self.camera.node().setInitialState(state.getState())

    def _shared_inputs(self) -> dict[str, Any]:
        return {name: getattr(self.stage, f"_{name}") for name in OWN_INPUTS}

    @property
    def stacked(self) -> bool:
        """Whether the panes are one above the other. The lab draws only on one that is at its left."""
        return self.stage.view_width < SCREEN_HEIGHT and self.stage.share_down == 1

    @property
    def view_width(self) -> float:
        return self.stage.view_width * (2 if self.stacked else 0.5)

    def local(self, pixel: Pixel) -> Pixel:
        """A place in the window, as a place in this pane."""
        if self.stacked:
            return Pixel(pixel.x * 2, pixel.y * 2 - self.number * SCREEN_HEIGHT)
        return Pixel(pixel.x - self.number * self.view_width, pixel.y)

    def keep(self, entity: NodePath) -> None:
        """Hide an entity from the other pane."""
        entity.hide(SEEN_IN_PANE[1 - self.number])

    def move_lamp(self, position: Point) -> None:
        self.stage.move_lamp(position)

    def show_view(self, view: View, set_back: float = 0.0) -> None:
        """As the stage's. The pane then copies how the stage's camera, lamp and fog are set."""
        self.stage.show_view(view, set_back)
        self.camera.setTransform(scene, application.base.cam.getTransform(scene))
        self.camera.node().setLens(camera.perspective_lens.makeCopy())
        for name, shared in self._shared_inputs().items():
            self.inputs[name][0] = shared[0]
        self._place()

    def _place(self) -> None:
        whole = self.stage.antialiasing.region
        if self.region is None or self.region.getWindow() != whole.getWindow():  # antialiasing may have gone
            self.region = whole.getWindow().makeDisplayRegion()
            self.region.setCamera(self.camera)
            self.region.setSort(whole.getSort() - 1)
            self.stage.pane_regions.append(self.region)
        start, share = self.number / 2, self.stage.share
        if self.stacked:
            self.region.setDimensions(0, 1, 0.5 - start, 1 - start)
        else:
            self.region.setDimensions(start * share, (start + 0.5) * share, 1 - self.stage.share_down, 1)
