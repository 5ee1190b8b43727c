"""The maze's own pages in the menu."""

import random
from collections.abc import Callable
from functools import partial

from ursina import Entity

from common import theme
from common.app.session import Session
from common.hud import Button, Choice, Label, Panel, Row, Widget
from common.hud.choice import cell
from common.menus.menu import Menu
from common.menus.parts import WIDTH, wide
from ragdoll_maze.rules import medals
from ragdoll_maze.rules.endless import SEED_DIGITS
from ragdoll_maze.searches import SEARCHES
from ragdoll_maze.ui.search_screen import SearchScreen

RUB_OUT = "⌫"
KEYPAD = ("1234", "5678", "90" + RUB_OUT)
AZERTY = str.maketrans("&é\"'(-§è_!çà", "123456678890")  # its digit keys without Shift, in France and Belgium
NEW_SEEDS = range(1000, 10_000)  # short enough to call out to a class


class EndlessPage:
    """A seed, which can be typed or tapped in. The first digit replaces the seed that was on show."""

    def __init__(self, menu: Menu, session: Session) -> None:
        self.menu, self.session = menu, session
        self.seed = Label(size=28, color=theme.GOLD, bold=True)
        self.suggest(session.seed % 10**SEED_DIGITS)
        keys = [
            [Button(key, partial(self.type, key), size=(74, 44), padding=(0, 0)) for key in row]
            for row in KEYPAD
        ]
        new = Button("New", lambda: self.suggest(random.choice(NEW_SEEDS)), size=(74, 44), padding=(0, 0))
        keys[-1].append(new)
        parts: list[Widget] = [
            Label("Type a seed. The same seed gives everyone the same mazes.", centred=True, wrap=WIDTH),
            Panel(self.seed, size=(WIDTH, 0), padding=(8, 6), align=0.5),
            wide("Play", menu.closing(self.play), bright=True),
            *(Row(*row, gap=8) for row in keys),
        ]
        menu.show_page("Endless", parts, name="endless", on_key=self.on_key)
        # Ursina calls text_input with what is typed, whichever key or keypad it came from.
        Entity(parent=self.seed, text_input=self.type)

    def suggest(self, seed: int) -> None:
        self.seed.text, self.typed = str(seed), False

    def on_key(self, key: str) -> bool:
        if key == "backspace":
            self.type(RUB_OUT)
        return key == "backspace"

    def type(self, sign: str) -> None:
        sign, digits = sign.translate(AZERTY), self.seed.text
        if self.menu.page == "endless" and sign in set("".join(KEYPAD)):
            digits = digits[:-1] if sign == RUB_OUT else (digits if self.typed else "") + sign
            self.seed.text, self.typed = str(int(digits[:SEED_DIGITS] or 0)), True

    def play(self) -> None:
        self.session.open(self.session.info.folder / "mazes" / "endless.txt", int(self.seed.text))


def show_searches(menu: Menu, search: SearchScreen) -> None:
    note = "Watch a search explore this maze, and then the ragdoll walk the route that it found."
    parts: list[Widget] = [Label(note, 14, theme.ICE, centred=True, wrap=WIDTH)]
    for name in SEARCHES:
        mark = "▶ " if search.demo and search.demo.name == name else ""
        parts.append(wide(mark + name, menu.closing(partial(search.start, name))))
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
    parts.append(Label("The ghost is your best run, to race.", color=theme.ICE, centred=True, wrap=WIDTH))
    menu.show_page("Medals and ghost", [*parts, ghost])
