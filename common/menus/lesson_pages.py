"""The menu's pages for the lessons."""

from functools import partial
from typing import TYPE_CHECKING

from common import theme
from common.hud import Button, Column, Label, Panel, Row, Widget
from common.hud.choice import cell
from common.lab.lessons import Lesson, all_lessons, paragraphs

if TYPE_CHECKING:
    from common.app.app import App

WIDTH = 620  # of a lesson's text
TEXT_SIZE = 18
MARK_WIDTH = 28


def list_lessons(app: "App") -> None:
    mine, others = [], []
    for lesson in all_lessons():
        if lesson.level.is_relative_to(app.info.folder):
            mine.append(Button(lesson.title, partial(begin, app, lesson), size=(320, 44), padding=(12, 6)))
        else:
            others.append(f"{lesson.level.parent.parent.name.replace('_', ' ').title()}: {lesson.title}")
    elsewhere = Label("\n".join(["In the other games' menus:", *others]), 14, theme.ICE, wrap=320)
    elsewhere.shown = bool(others)
    app.menu.show_page("Lessons", [*mine, elsewhere])


def begin(app: "App", lesson: Lesson) -> None:
    app.session.open(lesson.level)
    app.game.begin_lesson()
    show(app, lesson)


def lesson_button(app: "App") -> list[Button]:
    """While a lesson's level is open, there is one that leads back to the questions."""
    level = app.session.level
    return [
        Button("Lesson", partial(show, app, lesson), bright=True, size=(0, 40), padding=(14, 0))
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


def show(app: "App", lesson: Lesson, heading: str = "") -> None:
    heading = heading or next(iter(lesson.sections))
    tabs = [Button(name, partial(show, app, lesson, name), padding=(14, 8)) for name in lesson.sections]
    tabs[list(lesson.sections).index(heading)].lit = True
    text = Column(*(paragraph(*found) for found in paragraphs(lesson.sections[heading])), gap=8)
    page = Panel(text, fill=theme.CLEAR, border=theme.CLEAR, size=(WIDTH, 0), padding=(0, 8))
    go = Button("To the experiment", app.menu.close, bright=True, size=(320, 44))
    app.menu.show_page(lesson.title, [Row(*tabs, align=0.5), page, go], back=False)
