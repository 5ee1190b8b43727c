"""The palette: a picture of each thing that can be put into the level."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image

from common import theme
from common.hud import Icon, IconButton, Picture, ScrollList
from common.hud.button import SOFT
from common.stage import Solid
from common.stage.rendering.portrait import portrait

WIDTH = 196  # pixels
CELL, TILE = (88, 74), (76, 48)  # pixels: a button, and its picture
PAPER = "#dbe8f8"  # behind a picture, so that dark things show

_pictures: dict[str, Image.Image | None] = {}  # by the choices' keys; a reload of the code empties it


class Choice(NamedTuple):
    key: str  # no other choice has it
    name: str
    pose: Callable[[Solid], object] | None = None  # it puts a sample of the thing on a stand, for its picture
    icon: str = "puzzle"  # in place of a picture
    hint: str = ""  # how to use it


def picture_of(pose: Callable[[Solid], object], size: tuple[int, int] = TILE) -> Image.Image | None:
    """None if there is nothing to see, or if it cannot be made. A fault shows when the thing is used."""
    stand = Solid()
    picture = None
    with contextlib.suppress(Exception):
        pose(stand)
        picture = portrait(stand)
    stand.remove()
    if picture is None:
        return None
    picture = picture.crop(picture.getchannel("A").getbbox())
    height = max(picture.height, picture.width * size[1] / size[0]) * 1.12
    tile = Image.new("RGBA", (round(height * size[0] / size[1]), round(height)), PAPER)
    tile.alpha_composite(picture, ((tile.width - picture.width) // 2, (tile.height - picture.height) // 2))
    return tile


class ChoiceButton(IconButton):
    def __init__(self, choice: Choice, choose: Callable[[str], object]) -> None:
        self.choice = choice
        self.picture = Picture(_pictures.get(choice.key), *TILE, corner=7)
        has_picture = choice.pose and (choice.key not in _pictures or self.picture.image)
        symbol = self.picture if has_picture else Icon(choice.icon, TILE[1], theme.ORANGE)
        super().__init__(
            symbol, choice.name, partial(choose, choice.key), text_size=12, padding=(2, 3), corner=9
        )
        self.colors = SOFT


class Palette(ScrollList):
    def __init__(self, groups: Mapping[str, Sequence[Choice]], choose: Callable[[str], object]) -> None:
        self.choices = {choice.key: choice for group in groups.values() for choice in group}
        makers = [
            (name, [partial(ChoiceButton, one, choose) for one in group])
            for name, group in groups.items()
            if group
        ]
        super().__init__(makers, CELL, (WIDTH, 2000), gap=4)

    def buttons(self) -> list[ChoiceButton]:
        return [button for button in self.made.values() if isinstance(button, ChoiceButton)]

    def show_chosen(self, key: str) -> None:
        for button in self.buttons():
            button.lit = button.choice.key == key

    def take_a_picture(self) -> bool:
        """Take one of the pictures that are in view and missing, since each takes a frame's time."""
        for button in self.buttons():
            choice = button.choice
            if choice.pose and choice.key not in _pictures:
                button.picture.image = _pictures[choice.key] = picture_of(choice.pose)
                if button.picture.image is None:
                    self.refresh(self.groups)
                return True
        return False
