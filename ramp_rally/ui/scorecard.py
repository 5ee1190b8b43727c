"""The scorecard. As on paper, a ring marks a score under par, and a square one over."""

from collections.abc import Callable

from common import theme
from common.hud import Label, Panel, Plate, Widget
from ramp_rally.rules.round import Round
from ramp_rally.rules.round.generated import against_par

HOLES_A_CARD = 9
NAME_WIDTH, CELL_WIDTH, TOTAL_WIDTH, ROW_HEIGHT = 40, 30, 46, 29  # pixels
MARK = 25  # across a ring or a square
TEXT = 14
KEY = "Ring: birdie · Square: bogey · Filled: two or more"
CALLS = {-3: "Albatross!", -2: "Eagle!", -1: "Birdie!", 0: "Par", 1: "Bogey", 2: "Double bogey"}


def call(strokes: int, par: int) -> str:
    """The golfers' name for a score, such as "Birdie"."""
    if strokes == 1:
        return "Hole in one!"
    return CALLS.get(strokes - par) or against_par(strokes - par)


def score(strokes: int, par: int) -> Widget:
    if strokes == par:
        return Label(str(strokes), TEXT, bold=True)
    color, corner = (theme.GREEN, MARK) if strokes < par else (theme.ORANGE, 2)
    ink, fill = (theme.INK, color) if abs(strokes - par) > 1 else (theme.WHITE, theme.CLEAR)
    number = Label(str(strokes), TEXT, ink, bold=True)
    return Panel(
        number, fill=fill, border=color, line=2, corner=corner, size=(MARK, MARK), padding=(0, 0), align=0.5
    )


class Scorecard(Widget):
    """Up to nine holes, from the one at index `first`. In a narrow window it shrinks as a whole."""

    def __init__(self, round: Round, first: int, best_of: Callable[[int], int | None]) -> None:
        pars = round.pars
        shown = range(first, min(len(pars), first + HOLES_A_CARD))
        self.rows: list[list[Widget]] = [
            [Label(str(text), TEXT, theme.ICE) for text in row]
            for row in (
                ["Hole", *(round.before + n + 1 for n in shown), "Total"],
                ["Par", *(pars[n] for n in shown), sum(pars)],
            )
        ]
        for player, card in enumerate(round.cards, 1):
            name = Label(f"P{player}" if round.players > 1 else "You", TEXT, bold=True)
            cells = [score(card[n], pars[n]) if n < len(card) else Label("·", TEXT, theme.ICE) for n in shown]
            self.rows.append([name, *cells, Label(str(sum(card)), TEXT, theme.GOLD, bold=True)])
        bests = [best_of(n + 1) or 0 for n in range(len(pars))]
        if any(bests):
            row = ["Best", *(bests[n] or "·" for n in shown), sum(bests) if all(bests) else "·"]
            self.rows.append([Label(str(text), TEXT, theme.CYAN) for text in row])
        self.widths = [NAME_WIDTH, *[CELL_WIDTH] * len(shown), TOTAL_WIDTH]
        self.rule = Plate(sum(self.widths), 1.5, theme.BORDER)
        self.key = Label(KEY, 12, theme.ICE, centred=True)
        self.zoom = 1.0
        super().__init__(self.rule, *(cell for row in self.rows for cell in row), self.key)

    def measure(self, zoom: float, room: int) -> None:
        self.zoom = zoom = min(zoom, room / sum(self.widths))
        for part in self.parts:
            part.measure(zoom, room)
        self.width = max(self.rule.width, self.key.width)
        self.height = round((len(self.rows) + 0.2) * ROW_HEIGHT * zoom) + self.key.height

    def put(self, left: int, top: int) -> None:
        super().put(left, top)
        self.key.put(left + (self.width - self.key.width) // 2, top + self.height - self.key.height)
        left += (self.width - self.rule.width) // 2
        self.rule.put(left, top + round((2 * ROW_HEIGHT - 2) * self.zoom))
        for down, row in enumerate(self.rows):
            for across, cell in enumerate(row):
                x = (sum(self.widths[:across]) + self.widths[across] / 2) * self.zoom
                y = (down + 0.5) * ROW_HEIGHT * self.zoom
                cell.put(left + round(x - cell.width / 2), top + round(y - cell.height / 2))


def current_card(round: Round) -> int:
    """The index of the first hole on the card that has the hole being played."""
    return (round.number - 1) // HOLES_A_CARD * HOLES_A_CARD
