"""The drawer: a picture of each thing that can be dropped, and of each tool."""

import contextlib
import random
import re
from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image

from common import theme
from common.hud import Button, Icon, IconButton, Picture, ScrollList, Sheet
from common.hud.button import SOFT
from common.stage import Model, Solid
from common.stage.looks import as_look
from common.stage.rendering.portrait import portrait
from drop_dummy import actions
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link
from drop_dummy.parts import Part
from drop_dummy.rules.drop_spot import can_be_dropped
from drop_dummy.rules.links.making import can_be_made
from drop_dummy.ui.player import Player
from drop_dummy.view.faces import face_entity
from drop_dummy.view.links.sample import sample_of

CELL = (100, 84)  # pixels
SIZE = (1060, 490)
TILE = (80, 54)  # pixels of picture
PAPER = "#dbe8f8"  # behind it, so that dark things show
BLAST_ICON = (
    "fill 12,1 14.5,7.5 21,4 17.5,10.5 23,13 17,15 19,22 12.5,17.5 7,23 7,15.5 1,13 6.5,10 3.5,3.5 10,7"
)
TOOLS = {  # each one's action, icon and hint
    "blast": (actions.BLAST, BLAST_ICON, "Click to set off a blast"),
    "delete": (actions.DELETE, "bin", "Click a thing to delete it, or a link to cut it"),
}

Kind = type[Body] | type[Fitting] | type[Link]


def name_of(kind: Kind) -> str:
    """Its label, or else its class's name in words: WreckingBall gives "Wrecking ball"."""
    return kind.label or re.sub("(?<=[a-z])[A-Z]", lambda capital: " " + capital[0].lower(), kind.__name__)


def put_on_stand(kind: type[Body] | type[Fitting], stand: Solid) -> None:
    origin = (0, 0, 0)
    thing = kind.dropped(origin, random.Random(0)) if issubclass(kind, Body) else kind.put_on(origin)
    made, scale = thing.look(), 1.0
    parts: list[Part | None] = []
    if isinstance(thing, Body):
        stand.rotation = (0, 0, 0) if kind.key else thing.rotation
        scale = thing.scale
        parts = list(thing.assembly().parts) if isinstance(made, list | tuple) else []
    looks = list(zip(made, parts, strict=False)) if parts else [(made, None)]
    face = thing.face_on() if isinstance(thing, Body) else None
    for number, (look, part) in enumerate(looks):
        holder = Solid(parent=stand, scale=scale)
        if part:
            holder.position = part.position
            holder.turn_to(part.rotation)
        if isinstance(look, Model):
            look = Solid(look, color=thing.color or kind.colors[0])
        if entity := as_look(look, thing):
            entity.parent = holder
        if face and face[0] == number:
            face_entity(face[1]).parent = holder


def picture_of(kind: Kind) -> Image.Image | None:
    """None if it is unseen, or cannot be made outside the arena. A fault shows when one is really dropped."""
    stand, picture = Solid(), None
    with contextlib.suppress(Exception):
        if issubclass(kind, Link):
            Solid(sample_of(kind), parent=stand)
        else:
            put_on_stand(kind, stand)
        picture = portrait(stand)
    stand.remove()
    if picture is None:
        return None
    size = round(picture.width * TILE[0] / TILE[1] * 1.1), round(picture.height * 1.1)
    tile = Image.new("RGBA", size, PAPER)
    tile.alpha_composite(picture, ((tile.width - picture.width) // 2, (tile.height - picture.height) // 2))
    return tile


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
            name, icon = TOOLS[str(choice)][0].button, TOOLS[str(choice)][1]
        else:
            sandbox = self.player.sandbox
            kinds: dict[str, Kind] = {**sandbox.fitting_kinds, **sandbox.link_kinds}
            kind = kinds[choice] if isinstance(choice, str) else choice
            if kind not in self.pictures:
                self.pictures[kind] = picture_of(kind)
            name, icon, picture = name_of(kind), "puzzle", self.pictures[kind]
        symbol = Picture(picture, *TILE, corner=8) if picture else Icon(icon, TILE[1], theme.ORANGE)
        is_chosen = choice == (self.player.tool or self.player.kind)
        button = IconButton(symbol, f"✓ {name}" if is_chosen else name, action, padding=(3, 4))
        button.colors, button.lit = SOFT, is_chosen
        return button
