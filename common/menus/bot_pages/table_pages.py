"""The table of a class's bots, the levels that they are ranked on, and one bot's marks on each of those."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import theme
from common.app.session import Session
from common.bots import files
from common.bots.contest import Contest, Mark, Standing, levels_for, tables
from common.bots.contest.contest import MOST_LEVELS
from common.folders import documents, reveal, unused
from common.hud import Button
from common.menus.level_pages import title_of
from common.menus.menu import Menu
from common.menus.parts import FAULT_COLOR, LEARN, LIST_WIDTH, TALL_ITEM, Grid, Item, item_list, note, tool
from common.words import capitalised, counted, short

TABLE_WIDTH = 720  # pixels
LONGEST_NAME = 56  # characters, in the table
LONGEST_REASON = 200  # characters
PLACE_EMBLEMS = {1: ("star", theme.GOLD), None: ("warning", FAULT_COLOR)}  # None is for a bot with no place


def without_middle(name: str, length: int) -> str:
    """Shorten a path so that its first folder and its file can both still be read."""
    return name if len(name) <= length else f"{name[: length // 2]}…{name[1 - length // 2 :]}"


def table_names(entries: list[files.Entry]) -> dict[Path, str]:
    """Each file's name for the table. Those that look the same when shortened are left whole."""
    names = {entry: without_middle(entry.name, LONGEST_NAME) for entry in entries}
    uses = Counter(names.values())
    return {entry.file: name if uses[name] == 1 else entry.name for entry, name in names.items()}


class TablePages:
    def __init__(self, menu: Menu, session: Session, back: Callable[[], None]) -> None:
        self.menu, self.session, self.bots, self.back = menu, session, session.bots, back

    def rank(self, folder: Path) -> None:
        self.bots.rank(folder)
        self.show_table()

    def show_table(self) -> None:
        if not (contest := self.bots.contest):
            return
        names = table_names(contest.players + contest.refused)
        words, table = note("", wrap=TABLE_WIDTH), item_list({}, TABLE_WIDTH, TALL_ITEM)
        table.lowest = len(names) * (TALL_ITEM + table.gap) - table.gap  # so that the buttons stay still
        tools = [
            tool("tick", "Choose levels", self.choose_levels),
            tool("restart", "Rank again", partial(self.rank, self.bots.ranked)),
            tool("save", "Save the table", partial(self.save, contest)),
        ]
        played = -1  # how many games there had been at the last look

        def keep_up() -> None:
            nonlocal played
            if played == contest.games_played:
                return
            played = contest.games_played
            rows = contest.ranking()
            if len(rows) != len(table.makers):
                makers = [partial(self.row, contest, row, names[row.entry.file]) for row in rows]
                table.refresh([("", makers)])
            levels = counted(len(contest.levels), "level")
            if contest.is_over:
                words.text = f"Marks out of 100, over {levels}. Choose a bot to see more."
            else:
                bots, games = counted(len(contest.players), "bot"), len(contest.players) * len(contest.levels)
                words.text = f"Playing {bots} on {levels}: {played} of {games}…"

        keep_up()
        parts = [words, table, Grid(tools, TABLE_WIDTH, 44, 150)]
        self.menu.show_page("The bots' table", parts, "bot table", self.back, each_frame=keep_up)

    def row(self, contest: Contest, row: Standing, name: str) -> Button:
        words = short(capitalised(tables.verdict(row)), LONGEST_REASON)
        if not row.marks:
            explain = partial(self.menu.notify, f"{row.entry.name}: {row.entry.problem}")
            return Item("warning", FAULT_COLOR if row.entry.is_bot else theme.ICE, name, explain, words)
        icon, color = PLACE_EMBLEMS.get(row.place, ("robot", LEARN.color))
        title = f"{row.place}. {name}" if row.place else name
        return Item(icon, color, title, partial(self.show_bot, contest, row), words, f"{row.average:.1f}")

    def show_bot(self, contest: Contest, row: Standing) -> None:
        def item(level: Path, mark: Mark) -> Button:
            watch = partial(self.watch_on, row.entry.file, level, contest.seed)
            if mark.result.fault:
                icon, color = "warning", FAULT_COLOR
                reason = tables.reason(mark.result.fault, row.entry.file)
                words = short(f"Stopped ({mark.result.progress}): {reason}", LONGEST_REASON)
            else:
                icon, color = "tick", theme.GREEN
                words = f"Finished in {mark.result.progress}"
            return Item(icon, color, title_of(level, self.bots.info), watch, words, f"{mark.marks:.1f}")

        items = [partial(item, *pair) for pair in zip(contest.levels, row.marks, strict=True)]
        words = note(f"{row.average:.1f} marks out of 100. Choose a level, to watch the bot play it.")
        parts = [words, item_list({"": items}, TABLE_WIDTH, TALL_ITEM)]
        self.menu.show_page(without_middle(row.entry.name, 36), parts, "bot marks", self.show_table)

    def watch_on(self, file: Path, level: Path, seed: int) -> None:
        self.bots.stop()
        self.bots.wanted = file  # the new level's screens start it
        self.session.open(level, seed)

    def choose_levels(self) -> None:
        info = self.bots.info
        chosen = self.bots.contest_levels().copy()
        levels = list(dict.fromkeys([*chosen, self.session.level, *info.levels(), *info.lesson_levels()]))
        words, listed = note(""), item_list({}, height=48)

        def item(level: Path) -> Button:
            others = [other for other in chosen if other != level]
            switch = partial(choose, others if level in chosen else [*chosen, level])
            icon, color, state = ("tick", theme.GREEN, "In") if level in chosen else ("plus", theme.ICE, "")
            return Item(icon, color, title_of(level, info), switch, "", state)

        def choose(wanted: list[Path]) -> None:
            chosen[:] = wanted[:MOST_LEVELS]
            words.text = f"{counted(len(chosen), 'level')} chosen. With more, luck counts for less."
            listed.refresh([("", [partial(item, level) for level in levels])])

        def rank() -> None:
            if not chosen:
                self.menu.notify("Choose at least one level")
                return
            self.bots.levels = chosen
            self.rank(self.bots.ranked)

        choose(chosen)
        tools = [
            tool("restart", "The usual", lambda: choose(levels_for(info))),
            tool("flag", "The open one", partial(choose, [self.session.level])),
            tool("list", "Rank on these", rank, bright=True),
        ]
        parts = [words, listed, Grid(tools, LIST_WIDTH, 44, 150)]
        self.menu.show_page("Levels for the table", parts, "bot levels", self.show_table)

    def save(self, contest: Contest) -> None:
        if not contest.is_over:
            self.menu.notify("The bots are still playing. Save the table when they have all finished.")
            return
        folder = documents() / "data"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = unused(folder, f"{self.bots.info.command} bots {time.strftime('%Y-%m-%d %H.%M')}", ".xlsx")
            tables.save_workbook(contest, path)
        except OSError as error:
            self.menu.notify(f"Cannot save the table in {folder}: {error.strerror}")
            return
        reveal(folder)
        self.menu.notify(f"Saved {path}")
