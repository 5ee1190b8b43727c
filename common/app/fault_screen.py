"""Shows a fault in the window. It uses nothing from the HUD or the theme, which may be what is broken."""

from collections.abc import Callable

from panda3d.core import CardMaker, NodePath, TextNode, TransparencyAttrib
from ursina import application, camera

from common.app.screens import Layer, Screen
from common.faults import Fault
from common.window.fonts import font, printable
from common.window.shaders import shader, topmost_bin
from common.words import short

FULL_SIZE = (480, 720)  # pixels; in a window that is narrower or lower than this, the panel shrinks
WIDEST = 820  # pixels, at full size
MARGIN = 24
SMALLEST_TEXT = 6  # pixels
LONGEST = 600  # characters of any one line
MOST_LINES = 8  # of any one part
LONGEST_CAPTION = 50  # characters
BACKGROUND, STRIPE = (0.06, 0.04, 0.09, 1.0), (1.0, 0.27, 0.35, 1.0)
GOLD, WHITE, GREY = (1.0, 0.81, 0.3, 1.0), (1.0, 1.0, 1.0, 1.0), (0.74, 0.83, 0.96, 1.0)
BUTTON, CHOSEN = (0.15, 0.21, 0.36, 1.0), (0.3, 0.42, 0.72, 1.0)
ADVICE = "Mend the file and save it, and the game goes on."
MOVES = {"up arrow": -1, "down arrow": 1, "tab": 1}


class FaultScreen(Screen):
    layer = Layer.FAULT
    modal = True

    def __init__(self, fault: Fault, buttons: dict[str, Callable[[], object]]) -> None:
        self.fault, self.buttons = fault, buttons
        self.focus = 0  # the button that Enter presses
        self.rows: list[range] = []  # the pixel rows of each button, from the top of the window
        self.root = NodePath("fault")
        self.drawn_for = (0, 0, 0)  # the window's size, and the focus

    def on_close(self) -> None:
        self.root.removeNode()

    def on_key(self, key: str) -> bool:
        if key in ("left mouse down", "left mouse up"):  # a click that misses the buttons starts afresh
            y = int(application.base.win.getPointer(0).getY())
            self.focus = next((number for number, rows in enumerate(self.rows) if y in rows), 0)
        self.focus = (self.focus + MOVES.get(key, 0)) % len(self.buttons)
        if key in ("enter", "left mouse up"):
            list(self.buttons.values())[self.focus]()
        return True

    def draw(self, seconds: float) -> None:
        width, height = (max(1, side) for side in application.base.win.getSize())
        if (width, height, self.focus) == self.drawn_for:
            return
        self.drawn_for = (width, height, self.focus)
        self._clear(width, height)
        zoom = min(width / FULL_SIZE[0], height / FULL_SIZE[1])
        across = round(min(WIDEST * zoom, width - 16) / 2)  # pixels from the panel's middle to its side
        margin = round(MARGIN * zoom)

        down = self._draw_words(across, margin, zoom)  # pixels from the panel's top
        spans = []
        for number, caption in enumerate(self.buttons):
            bottom = self._draw_button(caption, number == self.focus, down, across, margin, zoom)
            spans.append((down, bottom))
            down = bottom + margin // 3
        down += margin * 2 // 3
        self._fill(across, 0, down, BACKGROUND, order=-2)
        self._fill(across, 0, 5 * zoom, STRIPE, order=-1)

        above = min((height - down) // 2, height - down)  # if it is too tall, the buttons still show
        self.rows = [range(above + top, above + bottom) for top, bottom in spans]
        self.root.setY((height // 2 - above) / height)

    def _clear(self, width: int, height: int) -> None:
        """Start an empty picture, which is measured in the window's pixels."""
        self.root.removeNode()
        self.root = NodePath("fault")
        camera.ui_lens.setFilmSize(camera.ui.scale_x * width / height, camera.ui.scale_y)
        self.root.reparentTo(camera.ui)
        self.root.setScale(1 / height)
        self.root.setBin(topmost_bin(), 0)
        self.root.setDepthTest(False)
        self.root.setTwoSided(True)
        self.root.setTransparency(TransparencyAttrib.M_alpha)

    def _draw_words(self, across: int, margin: int, zoom: float) -> int:
        """Write the heading and the fault. Returns how far down the panel they reach."""
        parts = [
            ("Something needs mending", 26, WHITE),
            (self.fault.place, 21, GOLD),
            (self.fault.message, 19, WHITE),
            (self.fault.code, 17, GOLD),
            (ADVICE, 16, GREY),
        ]
        left = margin - across
        down = margin
        for text, size, color in parts:
            if text:
                down += self._write(text, size * zoom, color, left, down) + margin // 2
        return down

    def _draw_button(self, text: str, chosen: bool, top: int, across: int, margin: int, zoom: float) -> int:
        """Draw a button, and return how far down the panel it reaches."""
        text = ("▶ " if chosen else "") + short(text, LONGEST_CAPTION)
        left = margin * 3 // 2 - across
        bottom = top + self._write(text, 17 * zoom, WHITE, left, top + margin // 3) + margin * 3 // 4
        self._fill(across - margin, top, bottom, CHOSEN if chosen else BUTTON, order=-1)
        return bottom

    def _write(self, text: str, size: float, color: tuple[float, ...], left: int, top: int) -> int:
        """Write some text, wrapped to leave the same margin on each side. Returns its height."""
        pixels = max(SMALLEST_TEXT, round(size))
        letters = TextNode("fault")
        letters.setFont(font("fonts/Inter-Medium.otf", pixels))
        letters.setTextColor(color)
        letters.setWordwrap(2 * -left / pixels)
        lines = [short(line.strip(), LONGEST) for line in text.splitlines()[:MOST_LINES]]
        letters.setWtext(printable("\n".join(lines), pixels))
        picture = self.root.attachNewNode(letters)
        picture.setShader(shader("flat", "TEXT"))
        picture.setScale(pixels)
        picture.setPos(left, -top - pixels, 0)
        return round(letters.getHeight() * pixels)

    def _fill(self, across: float, top: float, bottom: float, color: tuple[float, ...], order: int) -> None:
        """Draw a rectangle that reaches `across` pixels to each side of the middle."""
        card = CardMaker("fault")
        card.setFrame(-across, across, -bottom, -top)
        picture = self.root.attachNewNode(card.generate(), order)
        picture.setShader(shader("flat"))
        picture.setColorScale(color)
