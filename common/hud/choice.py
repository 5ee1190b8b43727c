"""A setting, shown as its name and ‹ its value ›."""

from collections.abc import Callable

from common import theme
from common.hud.button import Button
from common.hud.label import Label
from common.hud.panel import Panel
from common.hud.widget import Row


def cell(label: Label, width: float, align: float) -> Panel:
    """A label in a space of a fixed width, as in a table."""
    return Panel(label, fill=theme.CLEAR, border=theme.CLEAR, size=(width, 0), padding=(0, 0), align=align)


class Choice(Button):
    """`change` is called with -1 or 1: by a click on an arrow, or by the left and right keys."""

    def __init__(self, name: str, change: Callable[[int], None], width: float) -> None:
        self.value = Label(bold=True, color=theme.GOLD)
        self.less = cell(Label("‹", 20, bold=True), 34, 0.5)
        more = cell(Label("›", 20, bold=True), 34, 0.5)
        name_cell = cell(Label(name, bold=True), width - 160, 0)
        row = Row(name_cell, self.less, cell(self.value, 70, 0.5), more, gap=0)
        super().__init__(row, lambda: change(1), size=(width, 44), padding=(8, 4), align=1)
        self.change = change

    def click(self, x: float) -> None:
        on_less = self.less.pixel_x - self.less.width / 2 <= x < self.value.pixel_x + self.value.width / 2
        self.change(-1 if on_less else 1)

    def nudge(self, way: int) -> bool:
        self.change(way)
        return True
