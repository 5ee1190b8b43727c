"""The page of the rewards that stars earn, and the notice of a new reward or a finished chapter."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from common import theme
from common.hud import Button
from common.menus.level_pages import Levels
from common.menus.parts import Item, item_list, note
from common.words import counted

WIDTH = 270  # pixels; it is narrow, so that the choice can be seen in the game beside it
HEIGHT = 460  # pixels, at most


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
    items.chosen = list(rewards.stars).index(chosen)
    items.size = (WIDTH, HEIGHT)
    words = note(f"You have {counted(total, 'star')}. Finish levels well to earn more.", wrap=WIDTH)
    menu.show_page(rewards.title, [items, words], name="rewards", aside=True)


def announce(levels: Levels, rewards: Rewards, before: float | None) -> None:
    """The open level has a new best result, in place of `before`. Say what that has finished or earned."""
    level, stars = levels.session.level, levels.game.stars
    if (best := levels.best(level)) is None or level not in levels.info.layered_levels():
        return
    news = [chapter_news(levels)] if before is None else []
    stars_before = None if before is None else stars(level, before)
    if gained := (stars(level, best) or 0) - (stars_before or 0):
        total = levels.total_stars()
        if earned := [name for name, needed in rewards.stars.items() if total - gained < needed <= total]:
            where = f"Choose it in the menu, under Play, {rewards.title}."
            news.append(f"You have earned: {' and '.join(earned)}! {where}")
    if any(news):
        levels.menu.notify(" ".join(["★", *filter(None, news)]))


def chapter_news(levels: Levels) -> str:
    """Some words if every level in the open one's chapter has been finished, and otherwise none."""
    info = levels.info
    chapters = {level: title for level in info.layered_levels() if (title := info.place_of(level)[0])}
    left = {title for level, title in chapters.items() if levels.best(level) is None}
    title = chapters.get(levels.session.level, "")
    if not title or title in left:
        return ""
    done = [level for level in chapters if chapters[level] == title or not left]
    name = title if left else "The whole campaign"
    return f"{name} is finished, with {counted(levels.total_stars(done), 'star')}!"
