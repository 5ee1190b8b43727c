"""The sidebar: the chosen body's name and figures, then the graphs or a page, and then the pages' tabs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from common import theme
from common.hud import Button, Column, Readout, Row, Sheet, Widget
from common.hud.widget import ANY_WIDTH
from common.lab.rows import SYSTEM, Sample
from common.screens.game import Game
from common.screens.lab import style
from common.screens.lab.marks.instruments import Instruments
from common.screens.lab.sidebar.change_page import ChangePage
from common.screens.lab.sidebar.dials import Dials
from common.screens.lab.sidebar.graph import Graph, curves_for
from common.screens.lab.sidebar.measure_page import MeasurePage, keys_for
from common.screens.lab.sidebar.readouts import GateTimes, OneBody, Table
from common.screens.lab.sidebar.show_page import ShowPage
from common.screens.lab.style import WIDTH, button, in_rows
from common.screens.lab.time_bar import TimeBar
from common.window.scene_cleaner import remove
from common.words import short

PADDING = (10, 6)  # pixels
TALLEST_PLOT, LOWEST_PLOT = 400, 34  # pixels
LONGEST_NAME = 16  # characters

Page = MeasurePage | ShowPage | ChangePage | Dials


def refill(column: Column, parts: list[Widget]) -> None:
    for old in column.parts:
        remove(old)
    column.parts = []
    for part in parts:
        column.add(part)


class Sidebar(Sheet):
    slide = 0
    by_position = False  # the left and right keys belong to its sliders

    def __init__(
        self, instruments: Instruments, time_bar: TimeBar, game: Game[Any, Any], close: Callable[[], None]
    ) -> None:
        lab, lab_view = instruments.lab, instruments.lab_view
        self.lab, self.lab_view, self.instruments, self.time_bar = lab, lab_view, instruments, time_bar
        self.names: list[str] = []  # of the bodies
        self.body = Readout(21, theme.WHITE, True, WIDTH - 3 * 40)
        arrows = (button(sign, partial(self.choose, way)) for sign, way in (("‹", -1), ("›", 1)))
        header = Row(self.body, *arrows, button("×", close), gap=style.GAP)
        self.figures = Column(gap=4)
        self.graph_page = Column(gap=0)
        self.page = Column(self.graph_page)
        self.footer = Column()
        self.makers: dict[str, Callable[[], Page]] = {
            "Measure": partial(MeasurePage, lab, lambda: self.names),
            "Show": partial(ShowPage, lab, lab_view, instruments),
            "Change": partial(ChangePage, lab, lab_view, game),
            "Sliders": lambda: Dials(lab.rules, lab.setup.sliders),
        }
        self.pages: dict[str, Page] = {}  # each is made when it is first wanted
        self.made_for: object = None
        parts = (header, self.figures, self.page, self.footer)
        super().__init__(*parts, fill=theme.CLEAR, border=theme.CLEAR, padding=PADDING, align=0, gap=4)
        self.box.hide()
        self.keys_used = lab.focus is not None
        self.focus = lab.focus or 0

    def buttons(self) -> list[Button]:
        """The keyboard reaches the time bar from here too. It has the timeline, so it skips the graphs."""
        own = [button for button in super().buttons() if not isinstance(button, Graph)]
        return own + [widget for widget in self.time_bar.walk() if isinstance(widget, Button)]

    def choose(self, way: int) -> None:
        """Choose the next body (1) or the previous one (-1). The whole system comes after the last."""
        names = [*self.names, SYSTEM]
        if self.lab.chosen in names:
            self.lab.chosen = names[(names.index(self.lab.chosen) + way) % len(names)]

    def turn_to(self, page: str) -> None:
        """Open a page, or if it is open, go back to the graphs."""
        self.lab.page = "" if self.lab.page == page else page
        self.focus = 3 if self.lab.page else 0  # the page's first button comes after the header's three

    def content(self) -> object:
        return self.lab.page, self.made_for

    def rebuild(self, colors: dict[str, str]) -> None:
        """Make the read-outs and the graphs that the setup asks for."""
        setup, usable = self.lab.setup, keys_for(self.lab)
        keys = [key for key in setup.readouts if key in usable]
        self.readouts = Table(keys, colors) if colors else OneBody(keys)
        self.gate_times = GateTimes() if setup.gates else None
        tables = (self.readouts, self.gate_times)
        refill(self.figures, [table for table in tables if table is not None and table.parts])
        graphs = [[key for key in keys if key in usable] for keys in setup.graphs]
        graphs = [keys for keys in graphs if keys]
        self.graphs = [
            Graph(curves_for(keys, colors), self.time_bar.timeline.go_to, has_times=keys is graphs[-1])
            for keys in graphs
        ]
        refill(self.graph_page, [*self.graphs])
        is_offered = {
            "Change": self.lab_view.can_change and setup.changes,
            "Sliders": set(setup.sliders) & set(self.lab.rules.dials),
        }
        self.tabs = {
            name: button(name, partial(self.turn_to, name))
            for name in self.makers
            if is_offered.get(name, True)
        }
        refill(self.footer, [in_rows([*self.tabs.values()], len(self.tabs))])

    def fill(self, zoom: float, right: int, height: int) -> None:
        """Place the sidebar at the window's right edge. The graphs or a list take the spare height."""
        page = self.pages.get(self.lab.page)
        self.figures.shown = True
        for graph in self.graphs:
            graph.plot_height = round(LOWEST_PLOT * zoom)
        if isinstance(page, MeasurePage | ChangePage):
            page.list.tallest = page.list.lowest = page.least_height
        self.measure(zoom, ANY_WIDTH)
        if self.height > height and self.lab.page:
            self.figures.shown = False
            self.measure(zoom, ANY_WIDTH)
        self.figures.visible = self.figures.shown
        if self.height > height:
            zoom *= 0.97 * height / self.height
            self.measure(zoom, ANY_WIDTH)
        spare = height - self.height
        for graph in self.graphs:
            graph.plot_height = min(round(TALLEST_PLOT * zoom), graph.plot_height + spare // len(self.graphs))
        if isinstance(page, MeasurePage | ChangePage):
            page.list.tallest = page.list.lowest = page.list.tallest + spare / zoom
        self.measure(zoom, ANY_WIDTH)
        self.page.height += height - self.height
        self.height = height
        self.put(right - self.width, 0)

    def refresh(self, sample: Sample, compared: list[str]) -> None:
        lab, setup = self.lab, self.lab.setup
        self.names = list(sample.names)
        wanted = (setup.readouts, setup.graphs, setup.sliders, setup.changes, compared, bool(setup.gates))
        if wanted != self.made_for:
            self.made_for = wanted
            colors = [theme.WHITE if name == SYSTEM else self.lab_view.color_of(name) for name in compared]
            self.rebuild(dict(zip(compared, style.all_different(colors), strict=True)))
        self.body.text = short(lab.chosen, LONGEST_NAME) or "Nothing to measure"
        self.readouts.refresh(sample, lab.chosen)
        if self.gate_times is not None:
            self.gate_times.refresh(self.instruments.passings())

        if lab.page and lab.page not in self.pages:
            self.pages[lab.page] = self.page.add(self.makers[lab.page]())
        for name, page in {"": self.graph_page, **self.pages}.items():
            if page.shown != (name == lab.page):
                page.shown = page.visible = name == lab.page
        for name, tab in self.tabs.items():
            tab.lit = name == lab.page
        if lab.page:
            self.pages[lab.page].refresh()
        lab.focus = self.focus if self.keys_used else None
