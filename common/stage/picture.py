"""A grid of coloured squares on the ground. It is one texture, so 90,000 squares cost no more than one."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CardMaker, Point3, SamplerState, Texture

from common.kinematics import Vec
from common.stage.solid import StageEntity
from common.window.shaders import SEEN_BY_SUN, shader


class Picture(StageEntity):
    def __init__(self, size: Vec) -> None:
        super().__init__()
        x, z = size * 0.5
        card = CardMaker("picture")
        card.setFrame(Point3(-x, 0, z), Point3(x, 0, z), Point3(x, 0, -z), Point3(-x, 0, -z))
        self.squares = Texture("picture")
        self.squares.magfilter, self.squares.minfilter = SamplerState.FT_nearest, SamplerState.FT_linear
        self.squares.wrap_u = self.squares.wrap_v = SamplerState.WM_clamp
        node = self.attachNewNode(card.generate())
        node.setTexture(self.squares, 1)
        node.setShader(shader("flat", "PICTURE"))
        node.setTwoSided(True)
        node.hide(SEEN_BY_SUN)

    def paint(self, colors: NDArray[np.uint8]) -> None:
        """Set the red, green and blue (0 to 255) of each [row, column]. The first row is the farthest."""
        rows, columns, _ = colors.shape
        if (self.squares.getXSize(), self.squares.getYSize()) != (columns, rows):
            self.squares.setup2dTexture(columns, rows, Texture.T_unsigned_byte, Texture.F_rgb)
        self.squares.setRamImage(colors[:, :, ::-1].tobytes())  # Panda3D keeps blue first
