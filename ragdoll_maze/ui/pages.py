"""The maze's own pages in the menu."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.hud import Button, Choice, Label, Row, Widget
from common.hud.choice import cell
from common.menus.menu import Menu
from common.menus.parts import LEARN, TALL_ITEM, WIDTH, Item, item_list, note, wide
from ragdoll_maze.rules import medals
from ragdoll_maze.searches import SEARCHES
from ragdoll_maze.ui.search_screen import SearchScreen


def show_searches(menu: Menu, search: SearchScreen) -> None:
    def item(name: str) -> Button:
        state = "Showing" if search.demo and search.demo.name == name else ""
        about = (SEARCHES[name].__doc__ or "").partition("\n")[0]
        return Item("route", LEARN.color, name, menu.closing(partial(search.start, name)), about, state)

    words = "Watch a search explore this maze, and then the ragdoll walk the route that it found."
    parts: list[Widget] = [
        note(words),
        item_list({"": [partial(item, name) for name in SEARCHES]}, height=TALL_ITEM),
    ]
    if search.demo:
        parts.append(wide("Stop watching", menu.closing(search.stop)))
    menu.show_page("Watch an algorithm", parts)


def show_medals(
    menu: Menu, times: list[int], best: str, ghost_on: bool, set_ghost: Callable[[bool], None]
) -> None:
    def line(name: str, time: str) -> Row:
        return Row(cell(Label(name, bold=True), WIDTH - 130, 0), cell(Label(time, color=theme.GOLD), 110, 1))

    def switch(way: int) -> None:
        nonlocal ghost_on
        if way:
            ghost_on = not ghost_on
            set_ghost(ghost_on)
        ghost.value.text = "On" if ghost_on else "Off"

    ghost = Choice("Ghost", switch, WIDTH)
    switch(0)
    parts: list[Widget] = [
        line(f"{medals.stars(time, times)} {name}", f"{time}s")
        for name, time in zip(medals.MEDALS, times, strict=False)  # a mod's maze may have none
    ]
    parts.append(line("Your best", best))
    parts.append(note("The ghost is your best run, to race."))
    menu.show_page("Medals and ghost", [*parts, ghost])
