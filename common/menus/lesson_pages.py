"""The menu's pages for the lessons."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import theme
from common.hud import Button, Card, Column, Label, Panel, Row, ScrollList, Widget
from common.hud.choice import cell
from common.lab.lessons import Lesson, all_lessons, paragraphs
from common.menus.level_pages import LARGE_CARD, Levels
from common.menus.menu import Menu
from common.menus.parts import note

WIDTH = 620  # of a lesson's text
TEXT_SIZE = 18
MARK_WIDTH = 28


def list_lessons(levels: Levels, begin: Callable[[Lesson], None]) -> None:
    def card(lesson: Lesson) -> Card:
        return levels.illustrate(Card(lesson.title, partial(begin, lesson)), lesson.level)

    mine, others = [], defaultdict(list)
    for lesson in all_lessons():
        if lesson.level.is_relative_to(levels.info.folder):
            mine.append(partial(card, lesson))
        else:
            others[lesson.level.parent.parent.name.replace("_", " ").title()].append(lesson.title)
    width = max(WIDTH / 1.5, (LARGE_CARD[0] + 8) * min(3, len(mine)))
    elsewhere = note("\n".join(f"In {game}: {', '.join(others[game])}" for game in others), wrap=width)
    elsewhere.shown = bool(others)
    cards = ScrollList([("", mine)], LARGE_CARD, (width, 540))
    levels.menu.show_page("Lessons", [cards, elsewhere])


def lesson_button(menu: Menu, level: Path) -> list[Button]:
    """While a lesson's level is open, there is one that leads back to the questions."""
    return [
        Button("Lesson", partial(show, menu, lesson), bright=True, size=(0, 40), padding=(14, 0))
        for lesson in (all_lessons() if level.parent.name == "lessons" else [])
        if lesson.level == level
    ]


def paragraph(mark: str, words: str) -> Widget:
    if mark == "```":
        return Panel(Label(words, color=theme.GOLD, wrap=WIDTH - 40), fill=theme.SHADE, padding=(14, 8))
    if not mark:
        return Label(words, TEXT_SIZE, wrap=WIDTH)
    text = Label(words, TEXT_SIZE, wrap=WIDTH - MARK_WIDTH)
    row = Row(cell(Label(mark, TEXT_SIZE, theme.GOLD, bold=True), MARK_WIDTH, 0), text, gap=0)
    row.level = 0
    return row


def show(menu: Menu, lesson: Lesson, heading: str = "") -> None:
    heading = heading or next(iter(lesson.sections))
    tabs = [Button(name, partial(show, menu, lesson, name), padding=(14, 8)) for name in lesson.sections]
    tabs[list(lesson.sections).index(heading)].lit = True
    text = Column(*(paragraph(*found) for found in paragraphs(lesson.sections[heading])), gap=8)
    page = Panel(text, fill=theme.CLEAR, border=theme.CLEAR, size=(WIDTH, 0), padding=(0, 8))
    go = Button("To the experiment", menu.close, bright=True, size=(320, 44))
    menu.show_page(lesson.title, [Row(*tabs, align=0.5), page, go], back=False)
