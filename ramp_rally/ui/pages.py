"""Golf's own pages in the menu: the players, the holes and the scorecard."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.hud import Card, Icon, IconButton, Row, ScrollList, Widget
from common.hud.button import SOFT
from common.input.actions import perform
from common.menus.menu import Menu
from common.menus.parts import LIST_WIDTH, PLAY, Entry, Grid, Item, note, wide
from common.words import counted
from ramp_rally import actions
from ramp_rally.levels.bests import Bests
from ramp_rally.rules.round import MOST_PLAYERS, Round
from ramp_rally.rules.round.generated import GeneratedRound, against_par
from ramp_rally.ui import endless
from ramp_rally.ui.scorecard import HOLES_A_CARD, Scorecard, call, current_card
from ramp_rally.view.plan import Plan

HOLE_CARD, HOLE_LIST = (232, 174), (712, 900)  # pixels
KNOCKS = "golf_knocks"  # the name that the setting is saved under


def entries(menu: Menu, round: Round, bests: Bests, choose: Callable[[int], None]) -> dict[str, Entry]:
    """The buttons that lead to these pages. `choose` is given a number of players."""
    single = {
        "Holes": Entry(PLAY, "grid", partial(holes, menu, round, bests, practice=False)),
        "Practice": Entry(PLAY, "flag", partial(holes, menu, round, bests, practice=True)),
    }
    return {
        "Players": Entry(PLAY, "person", partial(players, menu, round, choose)),
        **({} if isinstance(round, GeneratedRound) else single),  # keep a generated hole, to practise it
        actions.SCORECARD.button: Entry(PLAY, "list", partial(scorecard, menu, round, bests)),
        **endless.entries(menu, bests.session, round),
    }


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

    def toggle() -> None:
        round.wants_knocks = not round.wants_knocks
        menu.preferences.set(KNOCKS, round.wants_knocks)
        switch.state.text = "On" if round.wants_knocks else "Off"
        if round.players > 1 and not (round.worth_saving or round.finished):
            round.restart()  # no stroke has been played, so it need not wait for the next round

    about = "From next round. No records."
    state = "On" if round.wants_knocks else "Off"
    switch = Item("disc 7,15,5; disc 17,9,5", PLAY.color, "Balls knock each other", toggle, about, state)
    rows = [Grid(buttons, LIST_WIDTH, 100, 120), Grid([switch], LIST_WIDTH, 60, 120)]
    menu.show_page("Players", [words, *rows], first=now)


def holes(menu: Menu, round: Round, bests: Bests, practice: bool) -> None:
    """A card for each hole. Any can be practised, but only one that has been reached can set a best."""
    count = len(round.course.holes)
    reached, play = (count, round.practise) if practice else (bests.reached, round.play_single)

    def card(number: int) -> Card:
        layout, obstacles = round.course.holes[number - 1]
        best = bests.of(number)
        name = f"{number}  {layout.name}" if layout.name else f"Hole {number}"
        words = f"Par {layout.par}" + (f" · Best {best}" if best else "")
        if number > reached:
            return Card(
                name, partial(menu.notify, "Reach this hole in a round first"), note=words, icon="lock"
            )
        badge = call(best, layout.par) if best and best <= layout.par else ""
        action = menu.opening(layout.name or name, partial(play, number))
        return Card(name, action, Plan(layout, obstacles).picture, words, badge=badge)

    cards = ScrollList([], HOLE_CARD, HOLE_LIST)
    cards.fill([("", [partial(card, n + 1) for n in range(count)])], (round.chosen or 1) - 1)
    words = "With undo and a preview. It ends this round, and sets no record."
    if not practice:
        words = "Play one hole for its best score. It ends this round."
    menu.show_page("Practice" if practice else "Holes", [note(words), cards])


def scorecard(menu: Menu, round: Round, bests: Bests, first: int | None = None) -> None:
    first = current_card(round) if first is None else first
    limit = note(f"{round.course.name} · a hole's limit is its par + {round.course.limit_over_par}")
    more = turn_page(round, first, partial(scorecard, menu, round, bests))
    if isinstance(round, GeneratedRound) and round.goes_on:
        totals = [against_par(total) for total in round.totals]
        if round.players > 1:
            totals = [f"P{player}: {total}" for player, total in enumerate(totals, 1)]
        more = [note(" · ".join(["Running total", *totals])), note(endless.seeds_best(bests.session))]
    closes = partial(perform, handlers={actions.SCORECARD: menu.close})
    menu.show_page("Scorecard", [limit, Scorecard(round, first, bests.of), *more], on_key=closes)
