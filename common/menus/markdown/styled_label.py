"""Text with bold, slanted, raised and lowered words in it."""

from functools import cache

from panda3d.core import TextProperties, TextPropertiesManager

from common import theme
from common.hud import Label
from common.lessons.page import Span
from common.window.fonts import font, printable

SLANT = 0.2  # of a letter's height
SMALL_LETTERS = 0.7  # the size of raised and lowered ones
SHIFTS = {"sup": 0.35, "sub": -0.15}  # of the font's size
COLORS = {"code": theme.GOLD, "address": theme.CYAN}


@cache
def style_code(style: str, pixels: int) -> str:
    """Panda3D's code that switches a style on. \\2 switches it off again."""
    properties, name = TextProperties(), f"{style}{pixels}"
    if style == "strong":
        properties.setFont(font(theme.BOLD_FONT, pixels))
    elif style == "em":
        properties.setSlant(SLANT)
    elif style in SHIFTS:
        properties.setGlyphScale(SMALL_LETTERS)
        properties.setGlyphShift(SHIFTS[style])
    else:
        properties.setTextColor(theme.rgba(COLORS[style]))
    TextPropertiesManager.getGlobalPtr().setProperties(name, properties)
    return f"\1{name}\1"


class StyledLabel(Label):
    def __init__(self, spans: list[Span], size: float, color: str = theme.WHITE, bold: bool = False) -> None:
        super().__init__("".join(span.text for span in spans), size, color, bold)
        self.spans = spans

    def _for_panda(self, text: str) -> str:
        pieces = []
        for words, styles in self.spans:
            pieces += [style_code(style, self._pixels) for style in styles]
            pieces += [printable(words, self._pixels), "\2" * len(styles)]
        return "".join(pieces)
