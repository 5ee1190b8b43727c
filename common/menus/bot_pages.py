"""The bots' pages in the menu: the list to choose from, and the table of results."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import theme
from common.bots import files
from common.bots.contest import Standing
from common.bots.manager import BotManager
from common.folders import reveal
from common.hud import Button
from common.menus.menu import Menu
from common.menus.parts import FAULT_COLOR, LEARN, LIST_WIDTH, TALL_ITEM, Grid, Item, item_list, note, tool
from common.words import short

TABLE_WIDTH = 720  # pixels
LONGEST_NAME = 56  # characters, in the table


def without_middle(name: str, length: int) -> str:
    """Shorten a path so that its first folder and its file can both still be read."""
    return name if len(name) <= length else f"{name[: length // 2]}…{name[1 - length // 2 :]}"


def table_names(entries: list[files.Entry]) -> dict[Path, str]:
    """Each file's name for the table. Those that look the same when shortened are left whole."""
    names = {entry: without_middle(entry.name, LONGEST_NAME) for entry in entries}
    uses = Counter(names.values())
    return {entry.file: name if uses[name] == 1 else entry.name for entry, name in names.items()}


def first_line(file: Path) -> str:
    """How a built-in bot describes itself."""
    return file.read_text("utf-8-sig", "replace").partition("\n")[0].strip('"')


class BotPages:
    def __init__(
        self, menu: Menu, bots: BotManager, watch: Callable[[Path], None], stop: Callable[[], None]
    ) -> None:
        self.menu, self.bots, self.watch, self.stop = menu, bots, watch, stop

    def list_bots(self) -> None:
        folder = files.users_folder()
        entries = files.bots_in(folder, self.bots.info)
        if entries and entries[0].file == folder:
            self.menu.notify(f"Your bots in {folder} are not listed, because {entries.pop().problem}")
        own = [entry for entry in entries if not entry.problem]
        playing = self.bots.bot_run and self.bots.bot_run.file

        def item(file: Path, name: str, words: str = "") -> Button:
            title, state = without_middle(name[: -len(".py")], LONGEST_NAME), "Playing" * (file == playing)
            return Item("robot", LEARN.color, title, partial(self.watch, file), words, state)

        groups = {
            "Yours": [partial(item, bot.file, bot.name) for bot in own],
            "Built in": [
                partial(item, file, file.name, first_line(file)) for file in files.starters(self.bots.info)
            ],
        }
        tools = [
            tool("plus", "Make a new bot" if own else "Make my first bot", self.make_bot, bright=not own)
        ]
        if playing:
            tools.append(tool("close", "Stop the bot", self.menu.closing(self.stop)))
        if entries:
            tools.append(tool("folder", "Open my bots folder", self.open_folder))
            tools.append(tool("list", "Rank all my bots", partial(self.rank, folder)))
        words = note("A bot is a Python function that plays for you. Choose one to watch it.")
        self.menu.show_page(
            "Bots", [words, item_list(groups, height=TALL_ITEM), Grid(tools, LIST_WIDTH, 44, 200)]
        )

    def open_folder(self) -> None:
        reveal(files.users_folder())
        self.menu.notify(f"Bots that you put in {files.users_folder()} are listed here")

    def make_bot(self) -> None:
        try:
            file = files.new_bot(self.bots.info)
        except OSError as error:
            self.menu.notify(f"Cannot make a bot in {files.users_folder()}: {error.strerror}")
            return
        reveal(file.parent)
        self.watch(file)
        self.menu.notify(f"Open {file} in a text editor. Each time you save it, it plays again.")

    def result_row(self, standing: Standing, name: str) -> Button:
        place, entry, result = standing
        if result is None:
            explain = partial(self.menu.notify, f"{entry.name}: {entry.problem}")
            color = FAULT_COLOR if entry.is_bot else theme.ICE
            return Item("warning", color, name, explain, f"Did not run: {entry.problem}", place)
        watch = partial(self.watch, entry.file)
        if fault := result.fault:
            line = fault.place.removeprefix(result.file.name).removeprefix(", ")
            words = f"{line}: {fault.message}" if line else fault.message
            return Item("warning", FAULT_COLOR, name, watch, short(words, 200), place)
        icon, color = ("star", theme.GOLD) if place == "1" else ("robot", LEARN.color)
        return Item(icon, color, name, watch, result.progress, place)

    def rank(self, folder: Path) -> None:
        self.bots.rank(folder)
        self.show_table()

    def show_table(self) -> None:
        if not (contest := self.bots.contest):
            return
        names = table_names(contest.players + contest.refused)
        words, table = note("", wrap=TABLE_WIDTH), item_list({}, TABLE_WIDTH, TALL_ITEM)
        listed = -1  # how many had played when the table was last filled

        def play_on() -> None:
            nonlocal listed
            if listed >= 0:
                self.bots.play_contest()
            if listed != (listed := len(contest.played)):
                rows = [partial(self.result_row, row, names[row.entry.file]) for row in contest.ranking()]
                table.refresh([("", rows)])
                words.text = "Choose a bot to watch it."
                if not contest.is_over:
                    name = without_middle(contest.players[listed].name, 40)
                    words.text = f"Playing {name}: {listed + 1} of {len(contest.players)}"

        play_on()
        self.menu.show_page(
            "The bots' table", [words, table], "bot table", self.list_bots, each_frame=play_on
        )
