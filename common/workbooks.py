"""Writes a workbook (.xlsx). Unlike a CSV file's, its numbers are numbers in every country."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from common.folders import write_safely

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384  # in a sheet: Excel's limits
LONGEST_NAME = 31  # of a sheet: Excel's limit, in which an emoji counts twice
NARROWEST, WIDEST = 11, 60  # characters, for a column
CHART_SIZE = (760, 400)  # pixels
CHART_ROWS = 21  # from the top of one chart to the top of the next
DASHES = ("solid", "dash", "round_dot", "dash_dot", "long_dash")  # so that lines differ by more than colour

Cell = str | float | None  # None, NaN and infinity leave the cell empty


class Series(NamedTuple):
    """One line of a chart, or one set of bars."""

    name: str
    x: int  # the numbers of two columns, from 0
    y: int
    sheet: int = 0  # the number of the sheet that has them


class Chart(NamedTuple):
    title: str
    x_title: str
    y_title: str
    series: Sequence[Series]
    bars: bool = False  # a bar for each row, in place of a line through them


class Sheet(NamedTuple):
    name: str  # any text: it is made legal and unique
    headers: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    charts: Sequence[Chart] = ()  # they go to the right of the table


def sheet_names(wanted: Iterable[str]) -> list[str]:
    """Names that Excel allows: short, without a few signs, and different even if letter case is ignored."""
    names, taken = [], {"history"}  # Excel keeps that one for itself
    for text in wanted:
        plain = re.sub(r"[\[\]:*?/\\\x00-\x1f\ud800-\udfff\ufffe\uffff]", "_", text).strip("' ") or "Sheet"
        name, number = shortened(plain, LONGEST_NAME), 1
        while name.casefold() in taken:
            number += 1
            name = shortened(plain, LONGEST_NAME - len(f" ({number})")) + f" ({number})"
        taken.add(name.casefold())
        names.append(name)
    return names


def shortened(name: str, length: int) -> str:
    return name.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").rstrip("' ")


def write_workbook(path: Path, sheets: Sequence[Sheet]) -> None:
    """Write the whole file or none of it. It takes about a second for each 150,000 cells.

    It raises OSError if the file cannot be written, and ValueError for a table that Excel could not hold.
    """
    import xlsxwriter  # slow to import, and seldom needed

    contents, names = io.BytesIO(), sheet_names(sheet.name for sheet in sheets)
    book = xlsxwriter.Workbook(contents, {"constant_memory": True})
    heading = book.add_format({"bold": True, "text_wrap": True, "align": "center", "bottom": 1})
    text = book.add_format({"indent": 1})  # so that it stands clear of a number on its left
    pages = [book.add_worksheet(name) for name in names]
    lengths = [fill(page, sheet, heading, text) for page, sheet in zip(pages, sheets, strict=True)]
    for page, sheet in zip(pages, sheets, strict=True):
        for number, chart in enumerate(sheet.charts):
            if series := [one for one in chart.series if lengths[one.sheet]]:
                drawn = draw(book, chart._replace(series=series), names, lengths)
                page.insert_chart(1 + number * CHART_ROWS, len(sheet.headers) + 1, drawn)
    book.close()
    write_safely(path, contents.getvalue())


def fill(page: Any, sheet: Sheet, heading: Any, text: Any) -> int:
    """Write a table. Returns the number of rows beneath its headers."""
    if len(sheet.headers) > MOST_COLUMNS:
        raise ValueError(f"a sheet can have {MOST_COLUMNS:,} columns at most")
    widths = dict.fromkeys(range(len(sheet.headers)), NARROWEST)
    for column, header in enumerate(sheet.headers):
        page.write_string(0, column, encodable(header), heading)
        widths[column] = max(NARROWEST, *map(len, [*header.split(), ""]))  # it wraps between words
    row = 0
    for row, cells in enumerate(sheet.rows, 1):
        if row >= MOST_ROWS:
            raise ValueError(f"a sheet can have {MOST_ROWS:,} rows at most")
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                page.write_string(row, column, encodable(cell), text)  # write() would make "=2+2" a formula
                widths[column] = max(widths[column], len(cell))
            elif cell is not None and math.isfinite(cell):
                page.write_number(row, column, cell)
    for column, width in widths.items():
        page.set_column(column, column, min(WIDEST, width) + 2)
    page.freeze_panes(1, 1)
    return row


def encodable(text: str) -> str:
    """A file's name may hold bytes that are no letters at all. Each becomes a question mark."""
    return text.encode("utf-8", "replace").decode()


def draw(book: Any, chart: Chart, names: list[str], lengths: list[int]) -> Any:
    drawn = book.add_chart({"type": "column"} if chart.bars else {"type": "scatter", "subtype": "straight"})
    for number, (name, x, y, sheet) in enumerate(chart.series):
        xs, ys = ([names[sheet], 1, column, lengths[sheet], column] for column in (x, y))
        line = {} if chart.bars else {"line": {"width": 2, "dash_type": DASHES[number % len(DASHES)]}}
        drawn.add_series({"name": as_label(name), "categories": xs, "values": ys, **line})
    drawn.set_title({"name": as_label(chart.title), "name_font": {"size": 14}})
    drawn.set_x_axis({"name": as_label(chart.x_title), "label_position": "low"})
    drawn.set_y_axis(
        {"name": as_label(chart.y_title), "major_gridlines": {"visible": True, "line": {"color": "#dddddd"}}}
    )
    drawn.set_size({"width": CHART_SIZE[0], "height": CHART_SIZE[1]})
    return drawn


def as_label(text: str) -> str:
    """XlsxWriter would take a label such as "Go!A1" for a reference to a cell, so that gets a space."""
    return re.sub(r"[\x00-\x1f]|(?<=!)(?=\$?[A-Z]+\$?\d)", " ", text)
