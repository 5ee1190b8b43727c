"""The lab's sidebar: the chosen body's figures, and its graphs or the sliders."""

from collections.abc import Callable
from functools import partial

import numpy as np

from common import theme
from common.hud import Button, Column, Label, Readout, Row, Sheet, Sketch, Widget
from common.lab.lab import Lab
from common.lab.logbook import HEIGHT, KINETIC, POTENTIAL, VELOCITY
from common.rotations import Array
from common.screens.lab import style
from common.screens.lab.dials import Dials
from common.screens.lab.graph import Graph, time_span
from common.screens.lab.style import WIDTH, button, figure
from common.simulation import STEP
from common.words import short

PADDING = (14, 10)  # pixels
TALLEST_GRAPH = 220
LONGEST_NAME = 16  # characters
FIGURES = {  # the unit and the colour of each, three to a row
    "x": ("m", theme.WHITE),
    "Height": ("m", style.HEIGHT_COLOR),
    "z": ("m", theme.WHITE),
    "Speed": ("m/s", style.SPEED_COLOR),
    "Acceleration": ("m/s²", style.ACCELERATION_COLOR),
    "Time": ("s", theme.WHITE),
    "Kinetic": ("J", style.KINETIC_COLOR),
    "Potential": ("J", style.POTENTIAL_COLOR),
    "Total": ("J", style.TOTAL_COLOR),
}
COLUMNS = (126, 144, 102)  # pixels
NEED_HEIGHT = ("Height", "Potential", "Total")  # a game that is played on the flat has none of these


class Sidebar(Sheet):
    slide = 0
    time_bar: Widget  # the keyboard reaches its buttons from here

    by_position = False  # the left and right keys belong to its sliders

    def __init__(
        self, lab: Lab, choose: Callable[[int], None], save: Callable[[], None], close: Callable[[], None]
    ) -> None:
        self.lab = lab
        flat = "gravity" not in lab.rules.dials
        self.body = Readout(22, theme.WHITE, True, WIDTH - 3 * 40)
        header = Row(
            self.body,
            button("‹", partial(choose, -1)),
            button("›", partial(choose, 1)),
            button("×", close),
            gap=4,
        )
        names = [name for name in FIGURES if not (flat and name in NEED_HEIGHT)]
        if flat:
            names.insert(2, names.pop(names.index("Time")))
        self.figures = {
            name: Readout(22, FIGURES[name][1], True, COLUMNS[number % 3])
            for number, name in enumerate(names)
        }
        cells = [Column(Label(name, 14, theme.ICE), value, gap=-3) for name, value in self.figures.items()]
        grid = Column(*(Row(*cells[first : first + 3], gap=0) for first in range(0, len(cells), 3)), gap=2)

        energies = {
            "kinetic": style.KINETIC_COLOR,
            "potential": style.POTENTIAL_COLOR,
            "total": style.TOTAL_COLOR,
        }
        self.graphs = {
            "speed": Graph("Speed (m/s)", {"": style.SPEED_COLOR}),
            "energy": Graph("Kinetic energy (J)", {"": style.KINETIC_COLOR})
            if flat
            else Graph("Energy (J)", energies),
        }
        if not flat:
            self.graphs = {"height": Graph("Height (m)", {"": style.HEIGHT_COLOR})} | self.graphs
        self.graph_page = Column(*self.graphs.values(), gap=2)
        self.dials: Dials | None = None  # made when first wanted, so that the lab opens without a stutter
        self.page = Column(self.graph_page)

        self.switches = {
            name: button(name, partial(lab.showing.symmetric_difference_update, {name}), width)
            for name, width in (("Sliders", 86), ("Colliders", 100), ("Axes", 70))
        }
        footer = Row(*self.switches.values(), button("Save data", save, 104), gap=4)
        super().__init__(
            header,
            grid,
            self.page,
            footer,
            fill=style.BACKGROUND,
            border=theme.CLEAR,
            corner=0,
            padding=PADDING,
            align=0,
            gap=6,
        )

    def buttons(self) -> list[Button]:
        return [widget for widget in (*self.walk(), *self.time_bar.walk()) if isinstance(widget, Button)]

    def fill(self, zoom: float, right: int, height: int) -> None:
        """Place the sidebar at the window's right edge. The graphs share whatever height the rest leaves."""
        for graph in self.graphs.values():
            graph.height = 0
        self.measure(zoom, 10_000)
        for graph in self.graphs.values():
            graph.height = min(round(TALLEST_GRAPH * zoom), (height - self.height) // len(self.graphs))
        self.measure(zoom, 10_000)
        self.page.height += height - self.height
        self.height = height
        self.put(right - self.width, 0)

    def refresh(self, row: Array | None, acceleration: Array | None) -> None:
        lab = self.lab
        self.body.text = short(lab.chosen, LONGEST_NAME) or "Nothing to measure"
        values = {"Time": lab.rules.time}
        if row is not None:
            values |= {
                "x": row[0],
                "Height": row[HEIGHT],
                "z": row[2],
                "Speed": float(np.linalg.norm(row[VELOCITY])),
            }
            values |= {
                "Kinetic": row[KINETIC],
                "Potential": row[POTENTIAL],
                "Total": row[KINETIC] + row[POTENTIAL],
            }
        if acceleration is not None:
            values["Acceleration"] = float(np.linalg.norm(acceleration))
        for name, readout in self.figures.items():
            readout.text = figure(values[name], FIGURES[name][0]) if name in values else "−"

        for name, switch in self.switches.items():
            switch.lit = name in lab.showing
        self.graph_page.shown = self.graph_page.visible = "Sliders" not in lab.showing
        if self.dials is None and "Sliders" in lab.showing:
            self.dials = self.page.add(Dials(lab.rules))
        if self.dials is not None:
            self.dials.shown = self.dials.visible = "Sliders" in lab.showing
            self.dials.refresh()

    def draw(self, sketch: Sketch, latest: float) -> None:
        """Draw the graphs. `latest` is the time at the end of the recording."""
        if self.graph_page.shown:
            lab = self.lab
            span = time_span(lab.rules.time, latest)
            steps, rows = lab.logbook.track(lab.chosen, round(span[0] / STEP), round(span[1] / STEP))
            kinetic, potential = rows[:, KINETIC], rows[:, POTENTIAL]
            curves = {
                "height": [rows[:, HEIGHT]],
                "speed": [np.linalg.norm(rows[:, VELOCITY], axis=1)],
                "energy": [kinetic, potential, kinetic + potential],
            }
            for name, graph in self.graphs.items():
                graph.draw(sketch, span, lab.rules.time, steps, np.array(curves[name][: len(graph.colors)]))
