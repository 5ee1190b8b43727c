"""Pictures and icons on the HUD."""

from functools import lru_cache

from panda3d.core import SamplerState, Texture
from PIL import Image

from common import theme
from common.hud.gallery.icons import draw_icon
from common.hud.panel import RoundedBox
from common.hud.widget import Widget
from common.window.shaders import shader


def texture_of(image: Image.Image) -> Texture:
    texture = Texture()
    texture.setup2dTexture(*image.size, Texture.T_unsigned_byte, Texture.F_rgba)
    texture.setRamImage(image.convert("RGBA").tobytes("raw", "BGRA", 0, -1))
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = SamplerState.FT_nearest  # it is made at its size on the screen
    return texture


@lru_cache(128)
def icon_texture(icon: str, pixels: int) -> Texture:
    return texture_of(draw_icon(icon, pixels))


class Picture(Widget):
    """Set `image` to a Pillow image, at any time. It is cropped to the widget's shape."""

    def __init__(self, image: Image.Image | None, width: float, height: float, corner: float = 0) -> None:
        super().__init__()
        self.image, self.size, self.corner = image, (width, height), corner
        self.quad = RoundedBox(self, theme.WHITE, theme.CLEAR)
        self.quad.setShader(shader("flat", "PANEL", "IMAGE"))
        self.zoom = 1.0
        self._made: object = None

    def content(self) -> object:
        return id(self), id(self.image)

    def measure(self, zoom: float, room: int) -> None:
        self.zoom = zoom
        self.width, self.height = (max(1, round(size * zoom)) for size in self.size)

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self.quad.fit(left, top, self.width, self.height, self.corner * self.zoom)
        made = (self.content(), self.width, self.height)
        if self.width and self._made != made:  # it has no width until it is first shown
            self._made = made
            self.quad.setTexture(self.make_texture())

    def make_texture(self) -> Texture:
        image = self.image or Image.new("RGBA", (1, 1))
        scale = min(image.width / self.width, image.height / self.height)
        left, top = (image.width - self.width * scale) / 2, (image.height - self.height * scale) / 2
        part = (max(0, left), max(0, top), image.width - max(0, left), image.height - max(0, top))
        return texture_of(image.resize((self.width, self.height), Image.Resampling.BICUBIC, part))


class Icon(Picture):
    """`icon` is a name in icons.ICONS, or a list of shapes like those there."""

    def __init__(self, icon: str, size: float = 24, color: str = theme.WHITE) -> None:
        super().__init__(None, size, size)
        self.icon = icon
        self.quad.paint(color)

    def content(self) -> object:
        return id(self), self.icon

    def make_texture(self) -> Texture:
        return icon_texture(self.icon, self.width)
