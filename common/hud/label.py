"""Text. It is shown just as it is given: nothing in it is read as a tag or a code."""

from panda3d.core import TextNode

from common import theme
from common.hud.widget import ANY_WIDTH, Widget
from common.window.fonts import LINE_HEIGHT, font, printable
from common.window.shaders import shader

BASELINE = 1.04  # from the top of a line to its baseline, as a multiple of the font's size


class Label(Widget):
    """Set `text` to change it. It wraps at `wrap` pixels, or sooner in a narrow window.

    With `one_line` it is cut short instead.
    """

    def __init__(
        self,
        text: str = "",
        size: float = theme.BODY,
        color: str = theme.WHITE,
        bold: bool = False,
        centred: bool = False,
        wrap: float = 2000,
        one_line: bool = False,
    ) -> None:
        super().__init__()
        self.text, self.size, self.bold, self.centred, self.wrap = text, size, bold, centred, wrap
        self.letters = TextNode("text")
        self.letters.setAlign(TextNode.ACenter if centred else TextNode.ALeft)
        self.letters.setTextColor(theme.rgba(color))
        self._picture = self.attachNewNode(self.letters)
        self._picture.setShader(shader("flat", "TEXT"))
        self._pixels = 1
        self.most_lines = int(one_line)  # 0 for any number
        self._measured: object = None

    def content(self) -> object:
        return self.text

    def measure(self, zoom: float, room: int) -> None:
        if self._measured == (self.text, zoom, room):
            return
        self._measured = (self.text, zoom, room)
        self._pixels = pixels = max(6, round(self.size * zoom))
        self.letters.setFont(font(theme.BOLD_FONT if self.bold else theme.FONT, pixels))
        text, widest = self.text, min(room, self.wrap * zoom)
        self.letters.setWordwrap(max(1, widest / pixels))
        self.letters.setWtext(self._for_panda(text))
        while 0 < self.most_lines < self.letters.getNumRows() and len(text) > 1:
            fitting = int(len(text) * self.most_lines * widest / max(1, self.width_of(text)))
            text = text[: max(0, min(len(text) - 2, fitting))].rstrip() + "…"
            self.letters.setWtext(printable(text, pixels))
        # With no text, Panda3D's measurements are left unset.
        width, rows = (self.letters.getWidth(), self.letters.getNumRows()) if self.text else (0, 1)
        self.width, self.height = round(width * pixels), rows * round(pixels * LINE_HEIGHT)

    def _for_panda(self, text: str) -> str:
        return printable(text, self._pixels)

    def width_of(self, text: str) -> int:
        """How many real pixels a line would take in this label's font, once it has been measured."""
        ruler = TextNode("ruler", self.letters)
        ruler.clearWordwrap()
        ruler.setWtext(printable(text + "|", self._pixels))  # spaces at the end would not count
        return round((ruler.getWidth() - ruler.calcWidth("|")) * self._pixels)

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self._picture.setScale(self._pixels)
        x = left + (self.width // 2 if self.centred else 0)
        self._picture.setPos(x, -top - round(self._pixels * BASELINE), 0)


class Readout(Label):
    """One line that may change in every frame. It keeps its width, so that nothing else has to move.

    `align` is 0 for the left, 0.5 for the middle and 1 for the right.
    """

    def __init__(
        self, size: float, color: str, bold: bool = False, width: float = 0, align: float = 0
    ) -> None:
        super().__init__("", size, color, bold)
        self.fixed_width, self.align = width, align
        self.letters.setAlign({0: TextNode.ALeft, 0.5: TextNode.ACenter, 1: TextNode.ARight}[align])
        self._written = ""

    def content(self) -> object:
        return id(self)

    def appearance(self) -> object:
        return super().appearance(), self._written

    def measure(self, zoom: float, room: int) -> None:
        super().measure(zoom, ANY_WIDTH)
        self.width, self.height = round(self.fixed_width * zoom), round(self._pixels * LINE_HEIGHT)
        self._written = self.text

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self._picture.setX(left + round(self.width * self.align))

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        if self.text != self._written:
            self._written, self._measured = self.text, None
            self.letters.setWtext(printable(self.text.replace("\n", " "), self._pixels))
