"""Lays readings out as sheets: an overview with charts, the whole system's totals, and one for each body."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from common.lab.quantities import QUANTITIES
from common.lab.rows import FORCE, MASS, SYSTEM, WIDTH, Sample
from common.rotations import Array
from common.simulation import Setting
from common.workbooks import Cell, Chart, Series, Sheet

MOST_BODIES = 110  # that get a sheet; with these and the system, 30 s of readings fit in MOST_ROWS
MOST_ROWS = 200_000  # in all the sheets together; they take about a minute to write
MOST_LINES = 8  # in a chart
DECIMALS = 6
ENERGIES = ("kinetic", "potential", "elastic", "heat", "total")
ENERGY_GRAPH = {"kinetic", "total"}  # a graph that has both gives way to the system's
TIME = "Time (s)"
OVERVIEW = ("Name", "Setting", "Value", "Unit", "From (s)")


class Heading(NamedTuple):
    """What a workbook is about."""

    title: str
    is_flat: bool  # whether the game has no height
    graphs: Sequence[Sequence[str]] = (("height",), ("speed",))  # the keys of the quantities in each chart
    first: Sequence[str] = ()  # bodies that must have a sheet, and lines in the charts


class Entry(NamedTuple):
    time: float  # seconds
    sample: Sample


class Columns(NamedTuple):
    """Where a chart finds a body's figures."""

    name: str
    sheet: int
    keys: list[str]  # of the quantities in the columns after the time


class Sheets:
    """Give it the entries in order, and then ask for all()."""

    def __init__(self, heading: Heading) -> None:
        self.heading = heading
        self.system: list[Array] = []  # each row ends with its time
        self.bodies: dict[str, list[Array]] = {name: [] for name in heading.first if name != SYSTEM}
        self.left_out: set[str] = set()
        self.values: dict[tuple[str, str], float] = {}  # the latest of each setting and each mass
        self.overview: list[Sequence[Cell]] = [(heading.title,)]

    def add(self, entry: Entry) -> None:
        time, (names, rows, system, settings) = entry
        for setting in settings:
            self.note(setting, time)
        self.system.append(np.append(system, time))
        for name, row in zip(names, rows, strict=True):
            self.note(Setting(name, "Mass", float(row[MASS]), "kg"), time)
            if name in self.bodies or len(self.bodies) < MOST_BODIES:
                self.bodies.setdefault(name, []).append(np.append(row, np.float64(time)))
            else:
                self.left_out.add(name)

    def note(self, setting: Setting, time: float) -> None:
        """List a setting in the overview, if it is new or has changed."""
        owner, name, value, unit = setting
        value = float(f"{value:.7g}")  # a crowd's rows have no more digits than that
        if self.values.get((owner, name)) != value and len(self.overview) < MOST_ROWS:
            self.values[owner, name] = value
            self.overview.append((owner or None, name, value, unit or None, round(time, DECIMALS)))

    def all(self) -> list[Sheet]:
        tracks = [(SYSTEM, self.system), *((name, rows) for name, rows in self.bodies.items() if rows)]
        sheets, columns = [], []
        for name, rows in tracks:
            table = np.reshape(rows, (-1, WIDTH + 1))
            keys = keys_for(table, rows is self.system, self.heading.is_flat)
            sheets.append(Sheet(name, [TIME, *map(header, keys)], cells(table, keys)))
            columns.append(Columns(name, len(sheets), keys))
        overview = self.overview.copy()
        if self.left_out:
            overview.insert(1, (f"{len(self.left_out)} bodies have no sheet, but are in the totals",))
        return [Sheet("Overview", OVERVIEW, overview, self.charts(columns)), *sheets]

    def charts(self, columns: list[Columns]) -> list[Chart]:
        """The lab's graphs, and the energy of the system, whose columns come first."""
        shown = columns if SYSTEM in self.heading.first else columns[1:]
        charts = [chart(keys, shown) for keys in self.heading.graphs if not set(keys) >= ENERGY_GRAPH]
        energy = chart(ENERGIES, columns[:1])
        return [*charts, energy._replace(title="Energy of the whole system", y_title="Energy (J)")]


def keys_for(table: Array, is_system: bool, is_flat: bool) -> list[str]:
    """The quantities that a sheet has. The kinds of force that never act are left out."""
    absent = {kind for kind, force in FORCE.items() if not (abs(table[:, force]) > 10**-DECIMALS).any()}
    return [
        key
        for key, quantity in QUANTITIES.items()
        if key.partition("_")[0] not in absent
        and not (quantity.needs_height and is_flat)
        and (key != "angle" if is_system else not quantity.system_only)
    ]


def chart(keys: Sequence[str], sheets: list[Columns]) -> Chart:
    """A line against time for each of these quantities, in each of these sheets that has it."""
    names = {key: QUANTITIES[key].name for key in keys}

    def label(body: str, key: str) -> str:
        if len(keys) == 1:
            return body
        return names[key] if len(sheets) == 1 else f"{body}: {names[key]}"

    series = [
        Series(label(body, key), x=0, y=1 + its_keys.index(key), sheet=number)
        for body, number, its_keys in sheets
        for key in keys
        if key in its_keys
    ]
    y_title = header(keys[0]) if len(keys) == 1 else QUANTITIES[keys[0]].unit
    return Chart(", ".join(names.values()), TIME, y_title, series[:MOST_LINES])


def header(key: str) -> str:
    return f"{QUANTITIES[key].name} ({QUANTITIES[key].unit})"


def cells(table: Array, keys: list[str]) -> Iterator[list[float]]:
    """One sheet's rows. They are worked out only as it is written, to save memory."""
    columns = [table[:, WIDTH], *(QUANTITIES[key].of(table[:, :WIDTH]) for key in keys)]
    yield from (np.column_stack(columns).round(DECIMALS) + 0.0).tolist()  # adding 0 turns -0 into 0
