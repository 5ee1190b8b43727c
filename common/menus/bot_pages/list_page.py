"""The list of bots to choose from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from common.app.session import Session
from common.bots import files
from common.folders import reveal
from common.hud import Button
from common.menus.bot_pages.table_pages import LONGEST_NAME, TablePages, without_middle
from common.menus.menu import Menu
from common.menus.parts import LEARN, LIST_WIDTH, TALL_ITEM, Grid, Item, item_list, note, tool


def first_line(file: Path) -> str:
    """How a built-in bot describes itself."""
    return file.read_text("utf-8-sig", "replace").partition("\n")[0].strip('"')


class ListPage:
    def __init__(
        self, menu: Menu, session: Session, watch: Callable[[Path], None], stop: Callable[[], None]
    ) -> None:
        self.menu, self.bots, self.watch, self.stop = menu, session.bots, watch, stop
        self.tables = TablePages(menu, session, self.list_bots)

    def list_bots(self) -> None:
        folder = files.users_folder()
        entries = files.bots_in(folder, self.bots.info)
        if entries and entries[0].file == folder:
            self.menu.notify(f"Your bots in {folder} are not listed, because {entries.pop().problem}")
        own = [entry for entry in entries if not entry.problem]
        playing = self.bots.bot_run and self.bots.bot_run.file

        def item(file: Path, name: str, words: str = "") -> Button:
            title = without_middle(name[: -len(".py")], LONGEST_NAME)
            state = "Playing" if file == playing else ""
            return Item("robot", LEARN.color, title, partial(self.watch, file), words, state)

        starters = files.starters(self.bots.info)
        groups = {
            "Yours": [partial(item, bot.file, bot.name) for bot in own],
            "Built in": [partial(item, file, file.name, first_line(file)) for file in starters],
        }
        make = "Make a new bot" if own else "Make my first bot"
        tools = [tool("plus", make, self.make_bot, bright=not own)]
        if playing:
            tools.append(tool("close", "Stop the bot", self.menu.closing(self.stop)))
        if entries:
            open_folder = partial(self.menu.show_listed_folder, folder, "Bots")
            tools.append(tool("folder", "Open my bots folder", open_folder))
            tools.append(tool("list", "Rank all my bots", partial(self.tables.rank, folder)))
        if self.bots.contest:
            tools.append(tool("star", "The last table", self.tables.show_table))
        words = note("A bot is a Python function that plays for you. Choose one to watch it.")
        parts = [words, item_list(groups, height=TALL_ITEM), Grid(tools, LIST_WIDTH, 44, 200)]
        self.menu.show_page("Bots", parts)

    def make_bot(self) -> None:
        try:
            file = files.new_bot(self.bots.info)
        except OSError as error:
            self.menu.notify(f"Cannot make a bot in {files.users_folder()}: {error.strerror}")
            return
        reveal(file.parent)
        self.watch(file)
        self.menu.notify(f"Open {file} in a text editor. Each time you save it, it plays again.")
