"""Takes a small picture of one look, for a button that stands for it."""

import math

from panda3d.core import Camera, FrameBufferProperties, GraphicsOutput, PerspectiveLens, Texture, Vec3
from PIL import Image
from ursina import Entity, application, scene

from common.stage.rendering.antialiasing import make_buffer, remove_buffer
from common.window.display import draw_without
from common.window.shaders import SEEN_BY_CAMERA

SIZE = 256  # pixels; shrinking it to fit a button smooths its edges
FOV = 20.0  # degrees
SEEN_FROM = Vec3(0.5, 0.42, -1).normalized()
FAR_AWAY = (500, 500, 0)  # where none of the stage's shadows fall, and above the largest landscape


def portrait(look: Entity) -> Image.Image | None:
    """A square picture on a clear background, or None if there is nothing to see. The look is moved away."""
    look.setPos(*FAR_AWAY)
    look.setShaderInput("fog", [(0, 0, 0, 0)])
    wanted, texture = FrameBufferProperties(), Texture()
    wanted.setRgbaBits(8, 8, 8, 8)
    wanted.setDepthBits(16)
    if not (bounds := look.getTightBounds(scene)) or not (buffer := make_buffer(wanted, SIZE, 0)):
        return None
    middle, radius = (bounds[0] + bounds[1]) / 2, max(0.01, (bounds[1] - bounds[0]).length() / 2)
    distance, lens = radius / math.sin(math.radians(FOV / 2)), PerspectiveLens()
    lens.setFov(FOV, FOV)
    lens.setNearFar(distance - radius * 1.1, distance + radius * 1.1)
    camera = scene.attachNewNode(Camera("portrait", lens))
    camera.node().setCameraMask(SEEN_BY_CAMERA)
    camera.setPos(middle + SEEN_FROM * distance)
    camera.lookAt(middle, Vec3(0, 1, 0))
    buffer.setClearColor((0, 0, 0, 0))
    buffer.addRenderTexture(texture, GraphicsOutput.RTMCopyRam)
    buffer.makeDisplayRegion().setCamera(camera)
    draw_without(output for output in application.base.graphicsEngine.windows if output != buffer)
    pixels = bytes(texture.getRamImageAs("RGBA")) if texture.hasRamImage() else bytes(4 * SIZE * SIZE)
    camera.removeNode()
    remove_buffer(buffer)
    return trimmed(Image.frombytes("RGBA", (SIZE, SIZE), pixels, "raw", "RGBA", 0, -1))


def trimmed(image: Image.Image) -> Image.Image | None:
    if not (box := image.getchannel("A").getbbox()):
        return None
    left, top, right, bottom = box
    side = max(right - left, bottom - top) + 4
    left, top = (left + right - side) // 2, (top + bottom - side) // 2
    return image.crop((left, top, left + side, top + side))
