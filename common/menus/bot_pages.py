"""The bots' pages in the menu, and the panel that is on show while one plays."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from common import theme
from common.bots import files
from common.bots.contest import Standing
from common.bots.manager import TABLE
from common.folders import reveal
from common.hud import Button, Label, Panel, Row, Widget
from common.hud.choice import cell
from common.menus.parts import WIDTH, page_turner, wide
from common.words import short

if TYPE_CHECKING:
    from common.app.app import App

BOTS_A_PAGE = 5
RESULTS_A_PAGE = 8
COLUMNS = (36, 270, 420)  # pixels: the place, the bot and its result
LONGEST_NAME = 56  # characters, in the table
PANEL_WIDTH = 236
PRINTED_LINES = 3
TROUBLE = "#ff9d94"


def watch(app: "App", file: Path) -> None:
    app.menu.close()
    app.bots.start(file)
    app.resume()


def show_bots(app: "App", first: int = 0) -> None:
    folder = files.users_folder()
    entries = files.bots_in(folder, app.info)
    if entries and entries[0].file == folder:
        app.notify(f"Your bots in {folder} are not listed, because {entries.pop().problem}")
    own = [entry for entry in entries if not entry.problem]
    bots = own + [files.Entry(file, file.name) for file in files.starters(app.info)]
    playing = app.bots.bot_run and app.bots.bot_run.file
    note = "A bot is a Python function that plays for you. Choose one to watch it."
    parts: list[Widget] = [Label(note, 14, theme.ICE, centred=True, wrap=WIDTH)]
    for bot in bots[first : first + BOTS_A_PAGE]:
        title = ("▶ " if bot.file == playing else "") + without_middle(bot.name[: -len(".py")], 22)
        name = Label(title, bold=True, wrap=WIDTH - 90)
        kind = Label("Yours" if bot in own else "Built in", theme.SMALL, theme.GOLD)
        face = Row(cell(name, WIDTH - 90, 0), cell(kind, 60, 1), gap=0)
        parts.append(wide(face, partial(watch, app, bot.file)))
    parts += page_turner(len(bots), first, BOTS_A_PAGE, partial(show_bots, app))
    if playing:
        parts.append(wide("Stop the bot", app.menu.closing(app.bots.stop)))
    parts.append(
        wide("Make a new bot" if own else "Make my first bot", partial(make_bot, app), bright=not own)
    )
    if entries:
        parts.append(wide("Open my bots folder", partial(open_folder, app)))
        parts.append(wide("Rank all my bots", partial(app.bots.rank, folder)))
    app.menu.show_page("Bots", parts)


def open_folder(app: "App") -> None:
    reveal(files.users_folder())
    app.notify(f"Bots that you put in {files.users_folder()} are listed here")


def make_bot(app: "App") -> None:
    try:
        file = files.new_bot(app.info)
    except OSError as error:
        app.notify(f"Cannot make a bot in {files.users_folder()}: {error.strerror}")
        return
    reveal(file.parent)
    watch(app, file)
    app.notify(f"Open {file} in a text editor. Each time you save it, it plays again.")


def without_middle(name: str, length: int) -> str:
    """Shorten a path so that its first folder and its file can both still be read."""
    return name if len(name) <= length else f"{name[: length // 2]}…{name[1 - length // 2 :]}"


def table_names(entries: list[files.Entry]) -> dict[Path, str]:
    """Each file's name for the table. Those that look the same when shortened are left whole."""
    names = {entry: without_middle(entry.name, LONGEST_NAME) for entry in entries}
    uses = Counter(names.values())
    return {entry.file: name if uses[name] == 1 else entry.name for entry, name in names.items()}


def result_row(app: "App", standing: Standing, name: str) -> Button:
    place, entry, result = standing
    reason = f"Did not run: {entry.problem}"
    if result is None:
        words = Label(short(reason, 120), 14, TROUBLE if entry.is_bot else theme.ICE, wrap=COLUMNS[2])
    elif fault := result.fault:
        line = fault.place.removeprefix(result.file.name).removeprefix(", ")
        text = f"{line}: {fault.message}" if line else fault.message
        words = Label(short(text, 110), 14, TROUBLE, wrap=COLUMNS[2])
    else:
        words = Label(result.progress, color=theme.ICE)
    title = Label(name, bold=True) if len(name) <= 20 else Label(name, 14, bold=True, wrap=COLUMNS[1] - 10)
    labels = (Label(place, color=theme.GOLD, bold=True), title, words)
    face = Row(*(cell(label, width, 0) for label, width in zip(labels, COLUMNS, strict=True)), gap=0)
    action = (
        partial(watch, app, entry.file) if result else partial(app.notify, f"{entry.name}: {entry.problem}")
    )
    return Button(face, action, size=(0, 40), padding=(14, 2))


class BotPanel(Panel):
    """Says who is playing, how that goes, and what it has printed. It also keeps the table up to date."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.title = Label(color=theme.CYAN, bold=True, wrap=PANEL_WIDTH)
        self.status = Label(color=theme.ICE, wrap=PANEL_WIDTH)
        self.where = Label(size=15, color=theme.GOLD, bold=True, wrap=PANEL_WIDTH)
        self.what = Label(size=15, color=TROUBLE, wrap=PANEL_WIDTH)
        self.printed = Label(size=14, wrap=PANEL_WIDTH)
        self.to_table = Button("Table", self.show_table, text_size=14, padding=(12, 7))
        stop = Button("Stop the bot", app.bots.stop, text_size=14, padding=(12, 7))
        self.labels = (self.title, self.status, self.where, self.what, self.printed)
        super().__init__(*self.labels, Row(stop, self.to_table), border=theme.CYAN, gap=5)
        self.shown = False
        self.contest, self.listed, self.first = app.bots.contest, 0, 0  # what the table last showed

    def refresh(self) -> None:
        bot_run, contest = self.app.bots.bot_run, self.app.bots.contest
        if contest and contest is not self.contest:
            self.show_table()
        elif contest and self.app.menu.page == TABLE and len(contest.played) != self.listed:
            self.show_table(self.first)
        self.shown = bot_run is not None
        if bot_run is None:
            return
        result = bot_run.result
        self.title.text = short(bot_run.file.name, 40)
        if result:
            self.status.text = f"{'Stopped:' if result.fault else 'Finished in'} {result.progress}"
        else:
            self.status.text = "Thinking…" if bot_run.thought else bot_run.adapter.progress()
        self.where.text, self.what.text, _ = result.fault if result and result.fault else ("", "", "")
        lines = bot_run.process.printed.splitlines()[-PRINTED_LINES:]
        self.printed.text = "\n".join(short(line, 60) for line in lines)
        for label in self.labels:
            label.shown = bool(label.text)
        self.to_table.shown = contest is not None

    def show_table(self, first: int = 0) -> None:
        if not (contest := self.app.bots.contest):
            return
        ranking, done = contest.ranking(), len(contest.played)
        self.contest, self.listed, self.first = contest, done, first
        names = table_names(contest.players + contest.refused)
        note = "Choose a bot to watch it."
        if not contest.is_over:
            name = without_middle(contest.players[done].name, 40)
            note = f"Playing {name}: {done + 1} of {len(contest.players)}"
        parts: list[Widget] = [Label(note, color=theme.ICE, centred=True)]
        for standing in ranking[first : first + RESULTS_A_PAGE]:
            parts.append(result_row(self.app, standing, names[standing.entry.file]))
        parts += page_turner(len(ranking), first, RESULTS_A_PAGE, self.show_table)
        self.app.menu.show_page("The bots' table", parts, name=TABLE)
