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
COLUMN = 78  # pixels for each body in a table
NAME_WIDTH = 92  # pixels for the quantities' names, at least
LETTER = 7  # pixels for each letter of those
PASSINGS = 4  # the latest that are listed
GATE_COLUMNS = {"Gate": 42, "Time": 90, "Speed": 96, "Body": 92}  # pixels


def measured(key: str, body: str) -> str:
    """Whose figure is shown for a body. Only the whole system has some, such as heat."""
    return SYSTEM if QUANTITIES[key].system_only else body


def value_of(key: str, body: str, sample: Sample) -> float:
    row = sample.row(body)
    return math.nan if row is None else float(QUANTITIES[key].of(row))


def full_name(key: str) -> str:
    quantity = QUANTITIES[key]
    return f"{quantity.name} (system)" if quantity.system_only else quantity.name


def is_short(key: str) -> bool:
    return len(full_name(key)) <= LONGEST_NAME and len(QUANTITIES[key].unit) <= LONGEST_UNIT


class OneBody(Column):
    """The chosen body's figures, each under its name."""

    def __init__(self, keys: list[str]) -> None:
        across, size = (3, 18) if all(map(is_short, keys)) else (2, 21)
        self.figures = {key: Readout(size, color_of(key), bold=True, width=WIDTH / across) for key in keys}
        cells = [Column(caption(full_name(key)), value, gap=-4) for key, value in self.figures.items()]
        super().__init__(*(Row(*cells[n : n + across], gap=0) for n in range(0, len(cells), across)), gap=0)

    def refresh(self, sample: Sample, chosen: str) -> None:
        for key, readout in self.figures.items():
            readout.text = figure(value_of(key, measured(key, chosen), sample), QUANTITIES[key].unit)


class Table(Column):
    """A row for each quantity, and a column for each body."""

    def __init__(self, keys: list[str], colors: dict[str, str]) -> None:
        left = max(NAME_WIDTH, WIDTH - COLUMN * len(colors))
        width = (WIDTH - left) / len(colors)
        size = 19 if len(colors) < 4 else 15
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
            fits = len(f"{name} ({unit})") <= left / LETTER + 1
            title = caption(f"{name if fits else symbol} ({unit})")
            rows.append(Row(cell(title, left, 0), *(self.figures[key, body] for body in colors), gap=0))
        super().__init__(*rows, gap=-1)

    def refresh(self, sample: Sample, chosen: str) -> None:
        for (key, body), readout in self.figures.items():
            readout.text = figure(value_of(key, body, sample))


def gate_readout(column: str, width: int) -> Readout:
    if column == "Body":
        return Readout(14, theme.WHITE, width=width)
    return Readout(17, theme.WHITE, bold=True, width=width)


class GateTimes(Column):
    """A table of the latest passings through the light gates."""

    def __init__(self) -> None:
        self.rows = [[gate_readout(*column) for column in GATE_COLUMNS.items()] for _ in range(PASSINGS)]
        titles = Row(*(cell(caption(name), width, 0) for name, width in GATE_COLUMNS.items()), gap=0)
        super().__init__(titles, *(Row(*row, gap=0) for row in self.rows), gap=-2)

    def refresh(self, passings: list[tuple[Passing, str]]) -> None:
        """Each passing comes with its gate's letter."""
        latest = [
            (letter, f"{one.time:.3f} s", figure(one.speed, "m/s"), short(one.name, LONGEST_NAME))
            for one, letter in sorted(passings)[-PASSINGS:]
        ]
        for number, row in enumerate(self.rows):
            texts = latest[number] if number < len(latest) else ("",) * len(row)
            for readout, text in zip(row, texts, strict=True):
                readout.text = text
