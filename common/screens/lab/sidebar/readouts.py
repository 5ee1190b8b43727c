"""The figures at the top of the sidebar: one body's, a table for several, and the light gates' times."""

import math

from common import theme
from common.hud import Column, Label, Readout, Row, Widget
from common.hud.choice import cell
from common.lab.gates import Passing
from common.lab.quantities import QUANTITIES
from common.lab.rows import SYSTEM, Sample
from common.screens.lab.style import WIDTH, caption, color_of, figure
from common.words import short

LONGEST_NAME, LONGEST_UNIT = 12, 4  # letters that fit in a third of the sidebar
COLUMN, NAME_WIDTH, LETTER = 78, 92, 7  # pixels in a table: for a body, at least for names, and for a letter
PASSINGS = 4  # the latest that are listed
GATE_COLUMNS = {"Gate": 42, "Time": 90, "Speed": 96, "Body": 92}  # pixels


def measured(key: str, body: str) -> str:
    """Whose figure is shown for a body. Only the whole system has some, such as heat."""
    return SYSTEM if QUANTITIES[key].system_only else body


def value_of(key: str, body: str, sample: Sample) -> float:
    row = sample.row(body)
    return math.nan if row is None else float(QUANTITIES[key].of(row))


class OneBody(Column):
    def __init__(self, keys: list[str]) -> None:
        names = {key: QUANTITIES[key].name + " (system)" * QUANTITIES[key].system_only for key in keys}
        short_enough = all(
            len(names[k]) <= LONGEST_NAME and len(QUANTITIES[k].unit) <= LONGEST_UNIT for k in keys
        )
        across = 3 if short_enough else 2
        self.figures = {
            key: Readout(18 if short_enough else 21, color_of(key), True, WIDTH / across) for key in keys
        }
        cells = [Column(caption(names[key]), value, gap=-4) for key, value in self.figures.items()]
        super().__init__(*(Row(*cells[n : n + across], gap=0) for n in range(0, len(cells), across)), gap=0)

    def refresh(self, sample: Sample, chosen: str) -> None:
        for key, readout in self.figures.items():
            readout.text = figure(value_of(key, measured(key, chosen), sample), QUANTITIES[key].unit)


class Table(Column):
    """A row for each quantity, and a column for each body."""

    def __init__(self, keys: list[str], colors: dict[str, str]) -> None:
        left = max(NAME_WIDTH, WIDTH - COLUMN * len(colors))
        width, size = (WIDTH - left) / len(colors), 19 if len(colors) < 4 else 15
        self.figures = {
            (key, body): Readout(size, color, True, width, align=1)
            for key in keys
            for body, color in colors.items()
        }
        names = (
            Label("System" if body == SYSTEM else short(body, 20), 14, color, True, wrap=width, one_line=True)
            for body, color in colors.items()
        )
        rows: list[Widget] = [Row(cell(Label(), left, 0), *(cell(n, width, 1) for n in names), gap=0)]
        for key in keys:
            name, symbol, unit, *_ = QUANTITIES[key]
            title = caption(f"{name if len(name + unit) + 3 <= left / LETTER + 1 else symbol} ({unit})")
            rows.append(Row(cell(title, left, 0), *(self.figures[key, body] for body in colors), gap=0))
        super().__init__(*rows, gap=-1)

    def refresh(self, sample: Sample, chosen: str) -> None:
        for (key, body), readout in self.figures.items():
            readout.text = figure(value_of(key, body, sample))


class GateTimes(Column):
    def __init__(self) -> None:
        self.rows = [
            [
                Readout(14 if name == "Body" else 17, theme.WHITE, name != "Body", width)
                for name, width in GATE_COLUMNS.items()
            ]
            for _ in range(PASSINGS)
        ]
        titles = Row(*(cell(caption(name), width, 0) for name, width in GATE_COLUMNS.items()), gap=0)
        super().__init__(titles, *(Row(*row, gap=0) for row in self.rows), gap=-2)

    def refresh(self, passings: list[tuple[Passing, str]]) -> None:
        """Each passing comes with its gate's letter."""
        latest = [
            (letter, f"{one.time:.3f} s", figure(one.speed, "m/s"), short(one.name, LONGEST_NAME))
            for one, letter in sorted(passings)[-PASSINGS:]
        ]
        for number, row in enumerate(self.rows):
            for readout, text in zip(
                row, latest[number] if number < len(latest) else [""] * len(row), strict=True
            ):
                readout.text = text
