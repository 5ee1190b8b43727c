"""The page for choosing among the rewards that stars earn, and the notice when another is earned."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from common import theme
from common.hud import Button
from common.menus.level_pages import Levels
from common.menus.parts import Item, item_list, note
from common.words import counted

WIDTH = 270  # pixels; it is narrow, so that the choice can be seen in the game beside it


class Rewards(NamedTuple):
    """What a game's stars earn, such as hats."""

    title: str
    setting: str  # the name that the choice is saved under
    stars: Mapping[str, int]  # each reward, with the stars that it takes; the first takes none
    symbols: Mapping[str, tuple[str, str]] = {}  # each reward's icon and its colour


def show_rewards(levels: Levels, rewards: Rewards, chosen: str) -> None:
    menu, total = levels.menu, levels.total_stars()

    def choose(name: str) -> None:
        nonlocal chosen
        if (missing := rewards.stars[name] - total) > 0:
            menu.notify(f"Earn {counted(missing, 'more star')} for this one")
        else:
            chosen = name
            menu.preferences.set(rewards.setting, name)
            items.refresh(items.groups)

    def item(name: str) -> Button:
        icon, color = rewards.symbols.get(name, ("star", theme.GOLD))
        if rewards.stars[name] > total:
            return Item("lock", "#8794b3", name, partial(choose, name), state=f"★ {rewards.stars[name]}")
        return Item(icon, color, name, partial(choose, name), state="✓" if name == chosen else "")

    items = item_list({"": [partial(item, name) for name in rewards.stars]}, WIDTH)
    items.chosen, items.size = list(rewards.stars).index(chosen), (WIDTH, 460)
    words = note(f"You have {counted(total, 'star')}. Finish levels well to earn more.", wrap=WIDTH)
    menu.show_page(rewards.title, [items, words], name="rewards", aside=True)


def announce(levels: Levels, rewards: Rewards, before: float | None) -> None:
    """The open level has a new best result, in place of `before`. Say so if that has earned a reward."""
    level, stars = levels.session.level, levels.game.stars
    if (best := levels.best(level)) is None or level not in levels.info.layered_levels():
        return
    if gained := (stars(level, best) or 0) - (0 if before is None else stars(level, before) or 0):
        total = levels.total_stars()
        if earned := [name for name, needed in rewards.stars.items() if total - gained < needed <= total]:
            where = f"Choose it in the menu, under Play, {rewards.title}."
            levels.menu.notify(f"★ You have earned: {' and '.join(earned)}! {where}")
