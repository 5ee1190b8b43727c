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
from common.hud import Button, Label, Row, Widget
from common.hud.choice import cell
from common.menus.menu import Menu
from common.menus.parts import WIDTH, page_turner, wide
from common.words import short

BOTS_A_PAGE = 5
RESULTS_A_PAGE = 8
COLUMNS = (36, 270, 420)  # pixels: the place, the bot and its result
LONGEST_NAME = 56  # characters, in the table
FAULT_COLOR = "#ff9d94"


def without_middle(name: str, length: int) -> str:
    """Shorten a path so that its first folder and its file can both still be read."""
    return name if len(name) <= length else f"{name[: length // 2]}…{name[1 - length // 2 :]}"


def table_names(entries: list[files.Entry]) -> dict[Path, str]:
    """Each file's name for the table. Those that look the same when shortened are left whole."""
    names = {entry: without_middle(entry.name, LONGEST_NAME) for entry in entries}
    uses = Counter(names.values())
    return {entry.file: name if uses[name] == 1 else entry.name for entry, name in names.items()}


class BotPages:
    def __init__(
        self, menu: Menu, bots: BotManager, watch: Callable[[Path], None], stop: Callable[[], None]
    ) -> None:
        self.menu, self.bots, self.watch, self.stop = menu, bots, watch, stop

    def list_bots(self, first: int = 0) -> None:
        folder = files.users_folder()
        entries = files.bots_in(folder, self.bots.info)
        if entries and entries[0].file == folder:
            self.menu.notify(f"Your bots in {folder} are not listed, because {entries.pop().problem}")
        own = [entry for entry in entries if not entry.problem]
        bots = own + [files.Entry(file, file.name) for file in files.starters(self.bots.info)]
        playing = self.bots.bot_run and self.bots.bot_run.file
        note = "A bot is a Python function that plays for you. Choose one to watch it."
        parts: list[Widget] = [Label(note, 14, theme.ICE, centred=True, wrap=WIDTH)]
        for bot in bots[first : first + BOTS_A_PAGE]:
            title = ("▶ " if bot.file == playing else "") + without_middle(bot.name[: -len(".py")], 22)
            name = Label(title, bold=True, wrap=WIDTH - 90)
            kind = Label("Yours" if bot in own else "Built in", theme.SMALL, theme.GOLD)
            face = Row(cell(name, WIDTH - 90, 0), cell(kind, 60, 1), gap=0)
            parts.append(wide(face, partial(self.watch, bot.file)))
        parts += page_turner(len(bots), first, BOTS_A_PAGE, self.list_bots)
        if playing:
            parts.append(wide("Stop the bot", self.menu.closing(self.stop)))
        parts.append(wide("Make a new bot" if own else "Make my first bot", self.make_bot, bright=not own))
        if entries:
            parts.append(wide("Open my bots folder", self.open_folder))
            parts.append(wide("Rank all my bots", partial(self.rank, folder)))
        self.menu.show_page("Bots", parts)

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
        reason = f"Did not run: {entry.problem}"
        if result is None:
            words = Label(short(reason, 120), 14, FAULT_COLOR if entry.is_bot else theme.ICE, wrap=COLUMNS[2])
        elif fault := result.fault:
            line = fault.place.removeprefix(result.file.name).removeprefix(", ")
            text = f"{line}: {fault.message}" if line else fault.message
            words = Label(short(text, 110), 14, FAULT_COLOR, wrap=COLUMNS[2])
        else:
            words = Label(result.progress, color=theme.ICE)
        title = (
            Label(name, bold=True) if len(name) <= 20 else Label(name, 14, bold=True, wrap=COLUMNS[1] - 10)
        )
        labels = (Label(place, color=theme.GOLD, bold=True), title, words)
        face = Row(*(cell(label, width, 0) for label, width in zip(labels, COLUMNS, strict=True)), gap=0)
        action = (
            partial(self.watch, entry.file)
            if result
            else partial(self.menu.notify, f"{entry.name}: {entry.problem}")
        )
        return Button(face, action, size=(0, 40), padding=(14, 2))

    def rank(self, folder: Path) -> None:
        self.bots.rank(folder)
        self.show_table()

    def show_table(self, first: int = 0) -> None:
        if not (contest := self.bots.contest):
            return
        ranking, done = contest.ranking(), len(contest.played)
        names = table_names(contest.players + contest.refused)
        note = "Choose a bot to watch it."
        if not contest.is_over:
            name = without_middle(contest.players[done].name, 40)
            note = f"Playing {name}: {done + 1} of {len(contest.players)}"
        parts: list[Widget] = [Label(note, color=theme.ICE, centred=True)]
        for standing in ranking[first : first + RESULTS_A_PAGE]:
            parts.append(self.result_row(standing, names[standing.entry.file]))
        parts += page_turner(len(ranking), first, RESULTS_A_PAGE, self.show_table)

        def play_on() -> None:
            self.bots.play_contest()
            if len(contest.played) != done:
                self.show_table(first)

        self.menu.show_page("The bots' table", parts, name="bot table", each_frame=play_on)
