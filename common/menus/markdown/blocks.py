"""A widget for each block of a page. Each is as wide as the page, and as high as it needs to be."""

from collections.abc import Callable, Iterator
from itertools import accumulate, groupby

from PIL import Image

from common import theme
from common.hud import Column, Label, Panel, Picture, Plate, Widget
from common.hud.panel import RoundedBox
from common.lessons.page import Block
from common.levels.errors import LevelError
from common.menus.markdown.styled_label import StyledLabel
from common.menus.parts import FAULT_COLOR

# All of these are pixels.
TEXT_SIZE, TABLE_SIZE, CAPTION_SIZE = 18, 16, 14
HEADING_SIZES = {1: 24, 2: 22}  # by their number of #; the others are as large as the text
INDENT, DEEPEST_INDENT = 32, 128
CELL_PADDING = (10, 5)
TALLEST_PICTURE = 300

LETTER_WIDTH = 0.6  # of the font's size; few words are wider than this for each letter
LONGEST_WORD, LONGEST_CELL = 16, 30  # letters; a longer one gets its column no more width
HEADER_FILL, CELL_FILL = "#a9c4ff40", "#a9c4ff18"

ReadPicture = Callable[[str], Image.Image]


class Indented(Widget):
    """A block in its place across the page, after its number or bullet. `space` is left above it."""

    def __init__(self, body: Widget, space: float, depth: int = 0, mark: str = "") -> None:
        self.body, self.mark = body, Label(mark, TEXT_SIZE, theme.GOLD, bold=True)
        super().__init__(self.mark, body)
        self.space, self.indent = space, min(DEEPEST_INDENT, depth * INDENT)

    def measure(self, zoom: float, room: int) -> None:
        self.zoom = zoom
        self.mark.measure(zoom, room)
        self.body.measure(zoom, room - round(self.indent * zoom))
        self.width, self.height = room, self.body.height + round(self.space * zoom)

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        top += self.height - self.body.height
        self.mark.put(left + round(max(0, self.indent - INDENT) * self.zoom), top)
        self.body.put(left + round(self.indent * self.zoom), top)


class TableRow(Widget):
    """`words` and `lengths` are the letters in each column's longest word and its longest cell."""

    def __init__(self, row: Block, words: list[int], lengths: list[int], fill: str) -> None:
        super().__init__(*(StyledLabel(cell, TABLE_SIZE) for cell in row.cells))
        self.least = [(word + 1) * LETTER_WIDTH * TABLE_SIZE + 2 * CELL_PADDING[0] for word in words]
        self.shares = [length / sum(lengths) for length in lengths]
        self.boxes = [RoundedBox(self, fill, theme.CLEAR) for _ in row.cells]

    def measure(self, zoom: float, room: int) -> None:
        """Each column gets room for its longest word, and a share of the rest. A crowded table shrinks."""
        zoom = min(zoom, room / sum(self.least))
        spare = room - zoom * sum(self.least)
        widths = (zoom * least + spare * share for least, share in zip(self.least, self.shares, strict=True))
        self.edges = [round(edge) for edge in accumulate(widths, initial=0.0)]
        self.pad_x, self.pad_y, self.line = (round(size * zoom) for size in (*CELL_PADDING, 2))
        for cell, start, end in zip(self.parts, self.edges, self.edges[1:], strict=False):
            cell.measure(zoom, end - start - 2 * self.pad_x)
        self.width, self.height = room, max(cell.height for cell in self.parts) + 2 * self.pad_y + self.line

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        for cell, box, start, end in zip(self.parts, self.boxes, self.edges, self.edges[1:], strict=False):
            cell.put(left + start + self.pad_x, top + self.pad_y)
            box.fit(left + start, top, end - start - self.line, self.height - self.line, self.line)


class Figure(Picture):
    """A whole picture, which is shrunk to fit the page and never stretched."""

    def __init__(self, image: Image.Image) -> None:
        super().__init__(image, *image.size, corner=8)
        self.full_size = image.size

    def measure(self, zoom: float, room: int) -> None:
        width, height = self.full_size
        scale = min(1, room / zoom / width, TALLEST_PICTURE / height)
        self.size = (width * scale, height * scale)
        super().measure(zoom, room)


def table(rows: list[Block]) -> Iterator[Indented]:
    texts = [["".join(span.text for span in cell) for cell in row.cells] for row in rows]
    columns = list(zip(*texts, strict=False))
    words = [min(LONGEST_WORD, max(map(len, ["1.0", *" ".join(column).split()]))) for column in columns]
    lengths = [min(LONGEST_CELL, 5 + max(map(len, column))) for column in columns]
    for row in rows:
        is_header = row is rows[0]
        cells = TableRow(row, words, lengths, HEADER_FILL if is_header else CELL_FILL)
        yield Indented(cells, 12 if is_header else 0, row.depth, row.mark)


def figure(block: Block, read_picture: ReadPicture) -> Widget:
    caption = Label(block.text, CAPTION_SIZE, theme.ICE)
    caption.shown = bool(block.text)
    try:
        return Column(Figure(read_picture(block.target)), caption, gap=4)
    except LevelError as fault:
        return Column(Label(f"A picture is missing: {fault}", CAPTION_SIZE, FAULT_COLOR), caption, gap=4)


def widget_for(block: Block, read_picture: ReadPicture) -> Indented:
    body: Widget
    match block.kind:
        case "heading":
            size = HEADING_SIZES.get(block.depth, TEXT_SIZE)
            return Indented(StyledLabel(block.cells[0], size, theme.GOLD, bold=True), 18)
        case "code":
            code = Label(block.text, color=theme.GOLD)
            body = Panel(
                code, fill=theme.SHADE, border=theme.CLEAR, corner=8, size=(2000, 0), padding=(14, 8)
            )
        case "picture":
            body = figure(block, read_picture)
        case "rule":
            body = Plate(2000, 2, theme.BORDER)
        case _:
            body = StyledLabel(block.cells[0], TEXT_SIZE)
    return Indented(body, 7 if block.mark else 11, block.depth, block.mark)


def widgets_for(blocks: list[Block], read_picture: ReadPicture) -> Iterator[Indented]:
    """One widget for each block. The rows of a table are made together, so that their columns line up."""
    for table_number, group in groupby(blocks, lambda block: block.table):
        run = list(group)
        yield from table(run) if table_number else (widget_for(block, read_picture) for block in run)
