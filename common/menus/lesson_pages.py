"""The menu's pages for the lessons: the list, a lesson's own page, and what a teacher can do with one."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import filterfalse

from common.app.session import Session
from common.folders import reveal
from common.hud import Button, Card, Label, ScrollList, Widget
from common.lessons.lesson import Lesson, game_title
from common.lessons.library import (
    built_in_lessons,
    copy_lesson,
    lesson_beside,
    lessons_folder,
    players_lessons,
    zip_lesson,
)
from common.levels.errors import LevelError
from common.menus.level_pages import LIST_HEIGHT, PAGE_WIDTH, Levels
from common.menus.markdown.blocks import widgets_for
from common.menus.markdown.page_view import PageView
from common.menus.menu import Menu
from common.menus.parts import FAULT_COLOR, LEARN, Grid, Item, in_pairs, item_list, note, tool
from common.words import capitalised, counted, short

WIDTH = 720  # pixels, of a lesson's text
CARD = (224, 180)  # pixels
MOST_SECTIONS = 6  # that have a button each; with more, the page only scrolls
MOST_FAULTS = 4  # that the menu shows; --check lists them all
LONGEST_TITLE = 60  # characters


def lesson_button(menu: Menu, session: Session) -> list[Button]:
    """While a lesson's level is open, there is one that leads back to the questions."""
    action: Callable[[], object]
    if session.lesson:
        action = partial(show_lesson, menu, session.lesson)
    elif lesson := lesson_beside(session.level):  # the level was opened by itself
        action = partial(session.open_lesson, lesson)
    else:
        return []
    return [Button("Lesson", action, bright=True, size=(0, 40), padding=(14, 0))]


def show_lesson(menu: Menu, lesson: Lesson) -> None:
    """Show a lesson's page, at the place where the pupil left it."""
    try:
        blocks = lesson.read_again().blocks  # its author may be working on it
    except LevelError as fault:
        menu.notify(str(fault))
        return
    view = PageView(list(widgets_for(blocks, lesson.picture)), (WIDTH, LIST_HEIGHT), lesson.place)
    starts = [index for index, block in enumerate(blocks) if block.kind == "heading" and block.depth <= 2]
    tabs: dict[int, Button] = {}  # by the number of the block that each leads to
    if 1 < len(starts) <= MOST_SECTIONS:
        for start in starts:
            name = Label(blocks[start].text, 15, bold=True, one_line=True)
            tabs[start] = Button(name, partial(view.scroll_to, start), padding=(4, 4))

    def follow_scrolling() -> None:
        lesson.place = view.place
        at_end = 0 < view.reach <= view.target  # the last section may be too short to get to the top
        current = max((start for start in tabs if at_end or start <= view.place + 0.5), default=None)
        for start, tab in tabs.items():
            tab.lit = start == current

    parts: list[Widget] = [Grid(list(tabs.values()), WIDTH, 34, 90), view] if tabs else [view]
    go = tool("flask", "To the experiment", menu.close, bright=True)
    title = Label(lesson.title, 22, bold=True, wrap=WIDTH - 300, one_line=True)
    menu.show_page(
        title, parts, "lesson", menu.close, view.steer, each_frame=follow_scrolling, corner=go, first=go
    )


class LessonPages:
    def __init__(self, levels: Levels) -> None:
        self.levels, self.menu, self.package = levels, levels.menu, levels.info.package

    def opener(self, lesson: Lesson) -> Callable[[], object]:
        return self.menu.opening(lesson.title, partial(self.levels.session.open_lesson, lesson))

    def is_for_here(self, lesson: Lesson) -> bool:
        """One with no level might be for any game."""
        return lesson.game in (self.package, "")

    def list_lessons(self) -> None:
        own, built_in = players_lessons(), built_in_lessons()
        listed = {
            "In my lessons folder": list(filter(self.is_for_here, own)),
            "Built in" if own else "": list(filter(self.is_for_here, built_in)),
            "In my lessons folder, for other games": list(filterfalse(self.is_for_here, own)),
        }
        groups = [
            (heading, [partial(self.card, one) for one in some]) for heading, some in listed.items() if some
        ]
        counts = Counter(lesson.game for lesson in filterfalse(self.is_for_here, built_in))
        more = [f"{game_title(game)} has {counted(count, 'more lesson')}." for game, count in counts.items()]
        open_folder = partial(self.menu.show_listed_folder, lessons_folder(), "Folders and zips")
        tools = [
            tool("folder", "Lessons folder", open_folder),
            tool("pencil", "Make or hand out a lesson", self.list_for_teachers),
        ]
        cards = ScrollList(groups, CARD, (PAGE_WIDTH, LIST_HEIGHT))
        parts = [cards, Grid(tools, PAGE_WIDTH, 42, 220)]
        if more:
            parts.append(note(" ".join(more), wrap=PAGE_WIDTH))
        self.menu.section = LEARN
        self.menu.show_page("Lessons", parts)

    def card(self, lesson: Lesson) -> Card:
        if not self.is_for_here(lesson):
            words = f"Open it in {game_title(lesson.game)}"
            return Card(lesson.title, partial(self.menu.notify, words), note=words, icon="book")
        if faults := lesson.faults(read_pictures=False):
            return Card(
                lesson.title,
                partial(self.show_faults, lesson),
                note=capitalised(faults[0].problem),
                badge="Needs mending",
                badge_color=FAULT_COLOR,
                icon="warning",
            )
        is_mine = lesson.source.is_relative_to(lessons_folder())  # a copy has its original's title at first
        card = Card(lesson.title, self.opener(lesson), note=lesson.source.name if is_mine else "")
        return self.levels.illustrate(card, lesson.level)

    def show_faults(self, lesson: Lesson) -> None:
        faults = [note(short(str(fault), 300), FAULT_COLOR) for fault in lesson.faults()[:MOST_FAULTS]]
        folder = lesson.source if lesson.source.is_dir() else lesson.source.parent
        buttons: dict[str, Callable[[], object]] = {"Open its folder": partial(self.menu.show_folder, folder)}
        if lesson.game:
            buttons["Open it anyway"] = self.opener(lesson)
        parts = [note(lesson.source.name), *faults, *in_pairs(buttons)]
        self.menu.show_page(short(lesson.title, LONGEST_TITLE), parts, back=self.list_lessons)

    def list_for_teachers(self) -> None:
        def item(icon: str, action: Callable[[Lesson], None], lesson: Lesson) -> Button:
            act = self.menu.guarded(action, lesson)
            return Item(icon, LEARN.color, lesson.title, act, lesson.source.name)

        own = [lesson for lesson in players_lessons() if lesson.game == self.package]
        built_in = [lesson for lesson in built_in_lessons() if lesson.game == self.package]
        unzipped = [one for one in own if one.folder.is_relative_to(lessons_folder())]
        groups = {
            "Zip one of mine, to hand out": [partial(item, "save", self.zip, one) for one in unzipped],
            "Start my own from a copy": [partial(item, "pencil", self.copy, one) for one in built_in + own],
        }
        words = note("The teacher's page, with the answers, is left out of a copy and of a zip.")
        self.menu.show_page("Make a lesson", [words, item_list(groups)], back=self.list_lessons)

    def copy(self, lesson: Lesson) -> None:
        folder = copy_lesson(lesson)
        reveal(folder)
        self.list_lessons()
        self.menu.notify(f"Your copy is in {folder}. Open page.md in a text editor.")

    def zip(self, lesson: Lesson) -> None:
        archive = zip_lesson(lesson)
        reveal(archive.parent)
        self.menu.notify(f"Saved {archive}. A pupil puts it in their lessons folder.")
