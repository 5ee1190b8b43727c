"""Golf's own pages in the menu: the players, practice and the scorecard."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.hud import Button, Icon, IconButton, Row, Widget
from common.hud.button import SOFT
from common.input.actions import perform
from common.menus.menu import Menu
from common.menus.parts import LIST_WIDTH, PLAY, Grid, Item, item_list, note, wide
from common.words import counted
from ramp_rally import actions
from ramp_rally.rules.round import MOST_PLAYERS, Round
from ramp_rally.ui.scorecard import HOLES_A_CARD, Scorecard, current_card


def turn_page(round: Round, first: int, show: Callable[[int], None]) -> list[Widget]:
    """A button for the next nine holes, if the course has more than nine."""
    count = len(round.course.holes)
    following = first + HOLES_A_CARD if first + HOLES_A_CARD < count else 0
    return [wide("More holes  ›", partial(show, following))] if count > HOLES_A_CARD else []


def players(menu: Menu, round: Round, choose: Callable[[int], None]) -> None:
    buttons = []
    for count in range(1, MOST_PLAYERS + 1):
        people = Row(*(Icon("person", 24, PLAY.color) for _ in range(count)), gap=0)
        buttons.append(
            IconButton(people, counted(count, "player"), menu.closing(partial(choose, count)), text_size=16)
        )
    now = buttons[round.players - 1]
    now.colors = ((theme.faded(PLAY.color, 0.25), PLAY.color), *SOFT[1:])
    words = note("This starts a new round. You take turns, a stroke each.")
    menu.show_page("Players", [words, Grid(buttons, LIST_WIDTH, 100, 120)], first=now)


def practice(menu: Menu, round: Round) -> None:
    def item(number: int) -> Button:
        layout, _ = round.course.holes[number - 1]
        name = f"{number}  {layout.name}" if layout.name else f"Hole {number}"
        color = theme.GOLD if number == round.practice else PLAY.color
        return Item(
            "flag", color, name, menu.closing(partial(round.practise, number)), state=f"Par {layout.par}"
        )

    holes = item_list({"": [partial(item, number + 1) for number in range(len(round.course.holes))]})
    menu.show_page(
        "Practice", [note("With undo and a preview. It ends this round, and sets no record."), holes]
    )


def scorecard(menu: Menu, round: Round, first: int | None = None) -> None:
    first = current_card(round) if first is None else first
    limit = note(f"{round.course.name} · a hole's limit is its par + {round.course.limit_over_par}")
    more = turn_page(round, first, partial(scorecard, menu, round))
    closes = partial(perform, handlers={actions.SCORECARD: menu.close})
    menu.show_page("Scorecard", [limit, Scorecard(round, first), *more], on_key=closes)
