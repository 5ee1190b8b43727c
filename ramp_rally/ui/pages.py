"""Golf's own pages in the menu: the players, practice and the scorecard."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.hud import Label, Widget
from common.input.actions import perform
from common.menus.menu import Menu
from common.menus.parts import WIDTH, wide
from common.words import counted
from ramp_rally import actions
from ramp_rally.rules.round import MOST_PLAYERS, Round
from ramp_rally.ui.scorecard import HOLES_A_CARD, Scorecard, current_card


def note(text: str) -> Label:
    return Label(text, 14, theme.ICE, centred=True, wrap=WIDTH)


def turn_page(round: Round, first: int, show: Callable[[int], None]) -> list[Widget]:
    """A button for the next nine holes, if the course has more than nine."""
    count = len(round.course.holes)
    following = first + HOLES_A_CARD if first + HOLES_A_CARD < count else 0
    return [wide("More holes  ›", partial(show, following))] if count > HOLES_A_CARD else []


def players(menu: Menu, round: Round, choose: Callable[[int], None]) -> None:
    buttons = [
        wide(("▶ " if n == round.players else "") + counted(n, "player"), menu.closing(partial(choose, n)))
        for n in range(1, MOST_PLAYERS + 1)
    ]
    menu.show_page("Players", [note("This starts a new round. You take turns, a stroke each."), *buttons])


def practice(menu: Menu, round: Round, first: int = 0) -> None:
    parts: list[Widget] = [note("With undo and a preview. It ends this round, and sets no record.")]
    for number, (layout, _) in list(enumerate(round.course.holes, 1))[first : first + HOLES_A_CARD]:
        name = f"{number}  {layout.name}" if layout.name else f"Hole {number}"
        mark = "▶ " if number == round.practice else ""
        parts.append(wide(mark + name, menu.closing(partial(round.practise, number))))
    menu.show_page("Practice", [*parts, *turn_page(round, first, partial(practice, menu, round))])


def scorecard(menu: Menu, round: Round, first: int | None = None) -> None:
    first = current_card(round) if first is None else first
    limit = note(f"{round.course.name} · a hole's limit is its par + {round.course.limit_over_par}")
    more = turn_page(round, first, partial(scorecard, menu, round))
    closes = partial(perform, handlers={actions.SCORECARD: menu.close})
    menu.show_page("Scorecard", [limit, Scorecard(round, first), *more], on_key=closes)
