"""The maze's own pages in the menu."""

import random
from collections.abc import Callable
from functools import partial

from common import theme
from common.app.session import Session
from common.hud import Button, Choice, Label, NumberField, Row, Widget
from common.hud.choice import cell
from common.menus.menu import Menu
from common.menus.parts import LEARN, TALL_ITEM, WIDTH, Item, item_list, note, wide
from ragdoll_maze.rules import medals
from ragdoll_maze.rules.endless import SEED_DIGITS
from ragdoll_maze.searches import SEARCHES
from ragdoll_maze.ui.search_screen import SearchScreen

NEW_SEEDS = range(1000, 10_000)  # short enough to call out to a class
HAT_SYMBOLS = {
    "No hat": ("person", theme.ICE),
    "Party hat": ("fill 12,4 20,22 4,22; disc 12,3.5,2.8; cut line 4,17 20,12", "#ff4f9a"),
    "Traffic cone": ("fill 10,2 14,2 19,20 5,20; line 2,21 22,21; cut line 4,11 20,11", "#ff6a1a"),
    "Top hat": ("fill 6,3 18,3 17,19 7,19; line 2,20 22,20; cut line 4,15 20,15", "#b48cff"),
    "Viking helmet": (
        "disc 12,18,8; cut fill 0,20 24,20 24,24 0,24; line 6,13 2,9 3,3; line 18,13 22,9 21,3",
        "#aab6c8",
    ),
    "Rubber duck": (
        "disc 11,16,7; disc 15,7,5; fill 18,5 24,8 18,10; fill 1,9 9,12 5,19; cut disc 16,6,1",
        "#ffdd2e",
    ),
    "Crown": ("fill 1,6 7,12 12,3 17,12 23,6 20,20 4,20", "#ffc42e"),
}


def show_endless(menu: Menu, session: Session) -> None:
    """A seed, which can be typed or tapped in."""
    limits = (0, 10**SEED_DIGITS - 1)
    seed = NumberField("Seed", session.seed % 10**SEED_DIGITS, limits, width=WIDTH, eager=True, text_size=26)
    new = Button("New", lambda: seed.set(random.choice(NEW_SEEDS)), padding=(0, 0))

    def play() -> None:
        session.open(session.info.folder / "mazes" / "endless.txt", int(seed.number))

    words = note("Type a seed. The same seed gives everyone the same mazes.", wrap=WIDTH)
    start = wide("Play", menu.closing(play), bright=True)
    menu.show_page("Endless", [words, seed, seed.keypad(new), start], name="endless", first=start)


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
            set_ghost(ghost_on := not ghost_on)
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
