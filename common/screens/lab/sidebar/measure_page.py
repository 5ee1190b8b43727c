"""The sidebar's page that chooses the read-outs, the graphs, and the bodies to compare."""

from collections.abc import Callable
from functools import partial

from common.hud import Button, Column, ScrollList
from common.lab.lab import Lab
from common.lab.quantities import QUANTITIES
from common.lab.rows import SYSTEM
from common.lab.setup import MOST_BODIES, MOST_CURVES, MOST_GRAPHS, MOST_READOUTS
from common.screens.lab.style import BUTTON_HEIGHT, GAP, WIDTH, button, caption, in_rows
from common.words import short

ADVICE = {
    "Read-outs": f"Choose up to {MOST_READOUTS} figures.",
    "Graphs": "Those with one unit share a graph.",
    "Bodies": f"Choose up to {MOST_BODIES} to compare.",
}

Graphs = tuple[tuple[str, ...], ...]


def keys_for(lab: Lab) -> list[str]:
    """The quantities that mean something in this game."""
    if not lab.rules.is_flat:
        return list(QUANTITIES)
    return [key for key, quantity in QUANTITIES.items() if not quantity.needs_height and key != "total"]


def toggled(items: tuple[str, ...], item: str, most: int) -> tuple[str, ...]:
    """Take an item out, or add it. If there is no room, the oldest goes."""
    if item in items:
        return tuple(other for other in items if other != item)
    return (*items, item)[-most:]


def toggled_graphs(graphs: Graphs, key: str) -> Graphs:
    """Take a quantity off its graph, or add it to the one with its unit, or else to a new one."""
    homes = [keys for keys in graphs if key in keys]
    homes = homes or [keys for keys in graphs if QUANTITIES[keys[0]].unit == QUANTITIES[key].unit][:1]
    changed = [toggled(keys, key, MOST_CURVES) if keys in homes else keys for keys in graphs]
    if not homes:
        changed.append((key,))
    return tuple(keys for keys in changed if keys)[-MOST_GRAPHS:]


class MeasurePage(Column):
    least_height = 5 * BUTTON_HEIGHT  # of its list

    def __init__(self, lab: Lab, bodies: Callable[[], list[str]]) -> None:
        self.lab, self.bodies, self.names = lab, bodies, bodies()
        self.tabs = {tab: button(tab, partial(self.open, tab)) for tab in ADVICE}
        self.advice = caption("")
        self.list = ScrollList([], ((WIDTH - 16) / 2, BUTTON_HEIGHT), (WIDTH, 0), gap=GAP)
        super().__init__(in_rows([*self.tabs.values()], 3), self.advice, self.list, gap=GAP)
        self.open("Read-outs")

    def open(self, tab: str) -> None:
        self.tab, self.advice.text = tab, ADVICE[tab]
        self.items = [SYSTEM, *self.names] if tab == "Bodies" else keys_for(self.lab)
        self.list.fill([("", [partial(self.switch, item) for item in self.items])])

    def switch(self, item: str) -> Button:
        name = short(item, 16) if self.tab == "Bodies" else QUANTITIES[item].name
        made = button(name, partial(self.toggle, item))
        made.lit = self.is_on(item)
        return made

    def is_on(self, item: str) -> bool:
        setup = self.lab.setup
        if self.tab == "Graphs":
            return any(item in keys for keys in setup.graphs)
        return item in (setup.readouts if self.tab == "Read-outs" else setup.bodies)

    def toggle(self, item: str) -> None:
        lab, setup = self.lab, self.lab.setup
        if self.tab == "Read-outs":
            lab.show(readouts=toggled(setup.readouts, item, MOST_READOUTS))
        elif self.tab == "Graphs":
            lab.show(graphs=toggled_graphs(setup.graphs, item))
        else:
            lab.show(bodies=toggled(setup.bodies, item, MOST_BODIES))

    def refresh(self) -> None:
        if (names := self.bodies()) != self.names:
            self.names = names
            if self.tab == "Bodies":
                self.open(self.tab)
        for tab, each in self.tabs.items():
            each.lit = tab == self.tab
        for number, made in self.list.made.items():
            if isinstance(made, Button) and isinstance(number, int):
                made.lit = self.is_on(self.items[number])
