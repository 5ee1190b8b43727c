"""The menu's Play page: the levels as picture cards, with stars, best results and what to play next."""

import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Protocol

from PIL import Image

from common import theme
from common.app.session import Session
from common.folders import PACK, layer_of
from common.game_info import GameInfo
from common.hud import Button, Card, NumberField, ScrollList, TextField, Widget
from common.hud.gallery.card import CARD
from common.levels import seeds
from common.levels.finding import bare_name
from common.menus.menu import Menu
from common.menus.parts import PLAY, WIDTH, Entry, Grid, note, tool, wide
from common.words import short

PAGE_WIDTH, LIST_HEIGHT = 900, 900  # pixels, at most
FEW_LEVELS = 6  # where no group has more, the cards are larger
LARGE_CARD = (280, 216)  # pixels
LONGEST_NAME = 22  # characters of a level's name
WORST_RESULT = 1e9
NEW_SEEDS = range(1000, 10_000)  # short enough to call out to a class


@lru_cache(4096)
def title_of(level: Path, info: GameInfo | None = None) -> str:
    """A file called 03-my-maze.txt shows as "3 My maze". One in a game's campaign has its number there."""
    name = re.sub(r"[-_]+", " ", bare_name(level)).lstrip("0") or level.stem
    if info and (number := info.place_of(level)[1]):
        name = f"{number} {name.lstrip('0123456789 ')}"
    name = re.sub(r"\b(today|newton)s ", r"\1's ", name)  # a name on the command line has no apostrophe
    name = re.sub(r"^[\d ]*\w", lambda start: start[0].upper(), name)
    return short(name, LONGEST_NAME)


def level_opener(menu: Menu, session: Session, level: Path) -> Callable[[], object]:
    """The action of a button that opens a level."""
    return menu.opening(title_of(level, session.info), partial(session.open, level))


def file_note(level: Path, namesakes: int) -> str:
    """Its file's name, where its title is not enough to tell which file it is."""
    return "" if namesakes == 1 and bare_name(level) == level.stem else level.name


class Scoring(Protocol):
    """What the list needs to know from a game."""

    def result_text(self, result: float) -> str: ...
    def stars(self, level: Path, best: float) -> int | None: ...
    def was_set_on(self, rules: Any, record_name: str, result: float) -> bool: ...


class Levels:
    """A game's levels, with the player's results on them."""

    def __init__(self, menu: Menu, session: Session, game: Scoring) -> None:
        self.menu, self.session, self.game, self.info = menu, session, game, session.info

    def best(self, level: Path) -> float | None:
        return self.session.records.best(level, self.game.was_set_on)

    def total_stars(self, levels: list[Path] | None = None) -> int:
        """Those of the player's own levels do not count, or an easy one could earn every reward."""
        bests = {level: self.best(level) for level in levels or self.info.layered_levels()}
        return sum(self.game.stars(level, best) or 0 for level, best in bests.items() if best is not None)

    def up_next(self) -> list[Path]:
        """The other levels, going on from the open one. Those that have been finished come last."""
        levels, level = self.info.layered_levels(), self.session.level
        place = levels.index(level) if level in levels else -1
        others = levels[place + 1 :] + levels[: max(0, place)]
        return sorted(others, key=self.session.records.may_have_best)

    def groups(self) -> dict[str, list[Path]]:
        """The levels under their headings: the built-in ones, each chapter, each mod and each folder."""
        groups, folder = defaultdict(list), self.info.users_folder
        mods = {mod.root: f"Mod: {mod.name}" for mod in self.session.mods_in_use}
        for level in self.info.layered_levels():
            heading = self.info.place_of(level)[0] or folder.name.title()
            groups[mods.get(layer_of(level) or PACK, heading)].append(level)
        for level in self.info.levels_in(folder, self.menu.notify):
            groups[" / ".join([f"My {folder.name}", *level.parts[len(folder.parts) : -1]])].append(level)
        return groups

    def card(self, level: Path, badge: str = "", note: str = "") -> Card:
        best, stars = self.best(level), None
        if level.name == self.info.daily_level:
            note = seeds.day_text(seeds.today())
        if best is not None:
            note = " · ".join(filter(None, [f"Best: {self.game.result_text(best)}", note]))
            stars = self.game.stars(level, best)
        elif level.is_relative_to(self.info.folder) and self.game.stars(level, WORST_RESULT) is not None:
            stars = 0  # other levels are not loaded just for this, since they may be huge
        color = theme.WHITE if level == self.session.level else theme.GOLD
        play = level_opener(self.menu, self.session, level)
        card = Card(title_of(level, self.info), play, None, note, stars, badge, color)
        return self.illustrate(card, level)

    def illustrate(self, card: Card, level: Path) -> Card:
        """Give a card its level's picture, as soon as that is ready."""

        def deliver(image: Image.Image | None) -> None:
            card.picture.image = image
            if image is None:
                card.note.text = "Open it to see what is wrong"
                card.stand_in.icon = "warning"

        self.menu.pictures.request(level, deliver, wanted=lambda: not card.isEmpty())
        return card

    def show(self, entries: Mapping[str, Entry]) -> None:
        """The Play page."""
        groups, following = self.groups(), self.up_next()[:1]
        badges = dict.fromkeys(following, "Up next") | {self.session.level: "Playing"}
        listed = [level for levels in groups.values() for level in levels]

        def card(level: Path, group: list[Path]) -> Card:
            namesakes = sum(title_of(other) == title_of(level) for other in group)
            return self.card(level, badges.get(level, ""), file_note(level, namesakes))

        def words(heading: str, level: Path) -> str:
            """What a search looks through, for a level."""
            is_in_campaign = self.info.place_of(level)[1]
            return plain(heading + (title_of(level, self.info) if is_in_campaign else level.stem))

        def search(text: str) -> None:
            found = []
            for heading, levels in groups.items():
                matches = [one for one in levels if not text or plain(text) in words(heading, one)]
                if cards := [partial(card, level, levels) for level in matches]:
                    found.append((heading, cards))
            first = listed.index(following[0]) if following and not text else 0
            cards_list.fill(found or [(f'No level is called "{text}"', [])], first)
            if self.menu.sheet is not None and text:
                cards_list.lowest = cards_list.height / cards_list.zoom  # so that the page stays still
                field_place = len(self.menu.sheet.buttons()) - 1
                self.menu.sheet.focus = 1 if found else field_place  # Enter plays the first that was found

        few = max(map(len, groups.values())) <= FEW_LEVELS
        cards_list = ScrollList([], LARGE_CARD if few else CARD, (PAGE_WIDTH, LIST_HEIGHT))
        search("")
        tools = [tool(entry.icon, name, entry.action) for name, entry in entries.items()]
        tools.append(TextField("Type to search", search, eager=True, text_size=15))
        parts: list[Widget] = [cards_list, Grid(tools, PAGE_WIDTH, 42, 150)]
        if self.session.records.mod and self.session.mods_in_use:
            warning = "A mod is on. Your usual best results come back when you turn it off."
            parts.append(note(warning, wrap=600))
        total = self.total_stars()
        self.menu.show_section(PLAY, parts, name="levels", extra=f"★ {total}" if total else "")


def plain(text: str) -> str:
    """A text as it is searched: without capitals, accents, spaces or hyphens."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def show_seed_page(menu: Menu, session: Session, level: Path, things: str) -> None:
    """A seed is typed or tapped in, and Play opens `level` with it. `things` is a word such as "mazes"."""
    limits = (0, 10**seeds.SEED_DIGITS - 1)
    seed = NumberField("Seed", seeds.short_seed(session.seed), limits, width=WIDTH, eager=True, text_size=26)
    new = Button("New", lambda: seed.set(random.choice(NEW_SEEDS)), padding=(0, 0))
    words = note(f"Type a seed. The same seed gives everyone the same {things}.", wrap=WIDTH)
    start = wide("Play", menu.opening("Endless", lambda: session.open(level, int(seed.number))), bright=True)
    menu.show_page("Endless", [words, seed, seed.keypad(new), start], name="endless", first=start)
