"""The menu's first page: a few large choices, the next level to try, and the other two games."""

import importlib.util
import sys
from collections.abc import Callable
from functools import partial

from PIL import Image

from common import theme
from common.folders import PACK, asset
from common.hud import Button, Column, Icon, IconButton, Label, Picture, Row, Widget
from common.hud.gallery.card import Card
from common.launch.start import start_apart
from common.menus.continue_page import list_autosaves
from common.menus.level_pages import Levels
from common.menus.menu import MAIN_PAGE, Menu
from common.menus.parts import Grid, Section, tinted, tool

WIDTH = 720  # pixels
CARD_HEIGHT = 180
# Each game's package, its title, what it is, and its level to show a picture of.
GAMES = {
    "ramp_rally": ("Ramp Rally", "Mini-golf", "courses/garden.toml"),
    "ragdoll_maze": ("Ragdoll Maze", "Cursed mazes", "mazes/02-three-keys.txt"),
    "drop_dummy": ("Drop Dummy", "Physics toys", "scenes/trampoline-park.toml"),
}
NO_PYBULLET = "Drop Dummy needs PyBullet, which is not installed. Its Play script will try to install it."


def tile(section: Section, action: Callable[[], object]) -> Button:
    name = Label(section.name, 23, theme.NAVY, bold=True, one_line=True)
    blurb = Label(section.blurb, theme.SMALL, theme.NAVY, one_line=True)
    face = Column(Icon(section.icon, 44, theme.NAVY), name, blurb, gap=1, align=0.5)
    button = Button(face, action, padding=(4, 6), corner=16)
    button.colors = tinted(section.color)
    return button


def switch_to(menu: Menu, package: str) -> None:
    """Start another game and quit this one, which saves as it always does."""
    if package == "drop_dummy" and not importlib.util.find_spec("pybullet"):
        menu.notify(NO_PYBULLET)
        return
    settings = menu.preferences.settings
    options = {"--fullscreen": settings.fullscreen, "--mute": settings.muted}
    try:
        start_apart(package, [option for option, is_on in options.items() if is_on])
    except OSError as error:
        menu.notify(f"Cannot start {GAMES[package][0]}: {error.strerror}")
    else:
        sys.exit()


def title_of_game(title: str, blurb: str, package: str) -> Widget:
    words = Column(Label(title, 28, bold=True), Label(blurb, 14, theme.ICE), gap=0)
    if not (file := asset(f"icons/{package}.ico")).exists():
        return words
    with Image.open(file) as icon:
        return Row(Picture(icon.copy(), 52, 52, corner=10), words, gap=12)


def show(menu: Menu, levels: Levels) -> None:
    session, info = levels.session, levels.session.info
    resume = menu.closing(session.playback.resume)
    others = [tool("restart", "Restart", menu.closing(session.restart))]
    if session.autosaves():
        others.append(tool("clock", "Continue…", partial(list_autosaves, menu, session)))
    first = IconButton("play", "Resume", resume, bright=True, beside=True, icon_size=20, text_size=20)
    cards: list[Card] = []
    for package, (title, blurb, level) in GAMES.items():
        if package != info.package and (PACK / package / "__main__.py").exists():  # a copy has only one
            switch = partial(switch_to, menu, package)
            card = Card(title, switch, note=blurb, badge="Also try", badge_color=theme.WHITE)
            cards.append(levels.illustrate(card, PACK / package / level))
    following = levels.up_next()[: len(GAMES) - len(cards)]
    cards = [levels.card(level, "Up next" if level == following[0] else "") for level in following] + cards
    parts: list[Widget] = [
        Row(Grid([first], WIDTH / 2 - 4, 52, 1), Grid(others, WIDTH / 2 - 4, 52, 1), gap=8),
        Grid([tile(section, partial(menu.open, section)) for section in menu.sections], WIDTH, 128, 130),
        Grid(cards, WIDTH, CARD_HEIGHT, 105),
    ]
    title = title_of_game(info.title, info.blurb, info.package)
    menu.show_page(title, parts, name=MAIN_PAGE, back=False, corner=tool("power", "Quit", sys.exit))
