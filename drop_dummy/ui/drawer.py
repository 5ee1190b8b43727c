"""The drawer: a picture of each thing that can be dropped, and of each tool."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image

from common import theme
from common.editor.palette import picture_of
from common.hud import Button, Icon, IconButton, Picture, ScrollList, Sheet
from common.hud.button import SOFT
from common.stage import Solid
from drop_dummy import actions
from drop_dummy.body import Body
from drop_dummy.link import End, Link
from drop_dummy.rules.drop_spot import can_be_dropped
from drop_dummy.rules.links.making import can_be_made
from drop_dummy.ui.player import Player
from drop_dummy.view.samples import Kind, name_of, put_on_stand

CELL = (100, 84)  # pixels
SIZE = (1060, 490)
TILE = (80, 54)  # pixels of picture
BLAST_ICON = (
    "fill 12,1 14.5,7.5 21,4 17.5,10.5 23,13 17,15 19,22 12.5,17.5 7,23 7,15.5 1,13 6.5,10 3.5,3.5 10,7"
)


class Tool(NamedTuple):
    name: str
    icon: str
    hint: str


TOOLS = {
    "blast": Tool(actions.BLAST.button, BLAST_ICON, "Click to set off a blast"),
    "delete": Tool(actions.DELETE.button, "bin", "Click a thing to delete it, or a link to cut it"),
}


def pose(kind: Kind, stand: Solid) -> None:
    """Put one on a stand, as a click would make it."""
    origin = (0, 0, 0)
    if issubclass(kind, Link):
        put_on_stand(kind.joining(End(at=origin), End(at=(0, 1, 0))), stand)
    elif issubclass(kind, Body):
        put_on_stand(kind.dropped(origin, random.Random(0)), stand)
    else:
        put_on_stand(kind.put_on(origin), stand)


class Drawer(Sheet):
    """Choosing a thing or a tool sets what a click does, and shuts the drawer."""

    def __init__(self, player: Player) -> None:
        self.player, sandbox = player, player.sandbox
        self.pictures: dict[Kind, Image.Image | None] = {}  # each is made when it is first scrolled to
        kinds = [kind for kind in dict.fromkeys(sandbox.kinds.values()) if can_be_dropped(kind)]
        kinds.sort(key=lambda kind: (kind.key != "click", not kind.key, not kind.group, name_of(kind)))
        links = [name for name, kind in sandbox.link_kinds.items() if can_be_made(kind)]
        links.sort(key=lambda name: "length" not in sandbox.link_kinds[name].model_fields)
        groups: dict[str, Sequence[type[Body] | str]] = {
            "Things to drop": kinds,
            "Links": links,
            "Tools": [*sandbox.fitting_kinds, *TOOLS],
        }
        self.choices = [choice for group in groups.values() for choice in group]
        self.groups = [(name, [partial(self.button, one) for one in group]) for name, group in groups.items()]
        self.cards = ScrollList(self.groups, CELL, SIZE, gap=6)
        super().__init__(self.cards, padding=(12, 10), corner=theme.CORNER)
        self.shown = False

    def toggle(self) -> None:
        self.shown = not self.shown
        if self.shown:
            self.player.sandbox.let_go()
            choice = self.player.tool or self.player.kind
            self.cards.fill(self.groups, self.choices.index(choice) if choice in self.choices else 0)

    def choose(self, choice: type[Body] | str) -> None:
        self.player.choose(choice)
        self.shown = False

    def button(self, choice: type[Body] | str) -> Button:
        action: Callable[[], None] = partial(self.choose, choice)
        picture: Image.Image | None = None
        if choice in TOOLS:
            name, icon, _ = TOOLS[str(choice)]
        else:
            sandbox = self.player.sandbox
            kinds: dict[str, Kind] = {**sandbox.fitting_kinds, **sandbox.link_kinds}
            kind = kinds[choice] if isinstance(choice, str) else choice
            if kind not in self.pictures:
                self.pictures[kind] = picture_of(partial(pose, kind), TILE)
            name, icon, picture = name_of(kind), "puzzle", self.pictures[kind]
        symbol = Picture(picture, *TILE, corner=8) if picture else Icon(icon, TILE[1], theme.ORANGE)
        is_chosen = choice == (self.player.tool or self.player.kind)
        button = IconButton(symbol, f"✓ {name}" if is_chosen else name, action, padding=(3, 4))
        button.colors, button.lit = SOFT, is_chosen
        return button
