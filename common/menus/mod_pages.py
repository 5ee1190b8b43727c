"""The mods' pages in the menu: the list, a page for each mod, and the things that can be copied into one."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import theme
from common.app.session import Session
from common.folders import PACK, documents, reveal, unused
from common.hud import Button, IconButton, Label, ScrollList, Widget
from common.hud.button import SOFT
from common.menus.level_pages import title_of
from common.menus.menu import Menu
from common.menus.parts import (
    FAULT_COLOR,
    LIST_HEIGHT,
    MAKE,
    TALL_ITEM,
    WIDTH,
    Grid,
    Item,
    in_pairs,
    item_list,
    tool,
    wide,
)
from common.mods.archive import make_zip
from common.mods.copying import copy_game, copy_into, copy_mod, new_mod
from common.mods.layers import THEME, entity_files
from common.mods.library import Mod, mods_folder
from common.words import short

PAGE_WIDTH = 620  # pixels
LEVELS_SHOWN = 2  # on a mod's page; Play has them all
LONGEST_NAME = 24  # characters
DOUBLE_CLICK = 0.6  # seconds
WARNING = (
    "A mod is a program. It can do anything that you can do on this computer, such as read or delete "
    "your files. Turn it on only if you trust whoever made it."
)


def note(text: str, color: str = theme.ICE, wrap: float = WIDTH) -> Label:
    return Label(short(text, 300), 14, color, wrap=wrap)


class ModPages:
    def __init__(self, menu: Menu, session: Session) -> None:
        self.menu, self.session, self.switches, self.info = menu, session, session.mods, session.info

    def summary(self, mod: Mod) -> str:
        if mod.problem:
            return f"Cannot be used: {mod.problem}."
        return ("" if mod.is_for(self.info.package) else "For another game. ") + mod.description

    def item(self, mod: Mod) -> Button:
        on = self.switches.is_on(mod)
        icon, color = "puzzle", theme.GREEN if on else theme.ICE
        if mod.problem:
            icon, color = "warning", FAULT_COLOR
        words = short(self.summary(mod), 200)
        return Item(icon, color, mod.name, partial(self.show, mod), words, "On" if on else "Off")

    def list_mods(self) -> None:
        groups: dict[str, list[Callable[[], Button]]] = {"In my mods folder": [], "Examples": []}
        for mod in self.switches.listed():
            groups["Examples" if mod.is_example else "In my mods folder"].append(partial(self.item, mod))
        open_folder = partial(self.menu.show_listed_folder, mods_folder(), "Folders and zips")
        tools = [
            tool("plus", "Start a new mod", self.menu.guarded(self.start)),
            tool("folder", "Mods folder", open_folder),
        ]
        words = note("A mod adds things and levels, or changes them.")
        self.menu.section = MAKE
        parts = [words, item_list(groups, PAGE_WIDTH, TALL_ITEM), Grid(tools, PAGE_WIDTH, 44, 160)]
        self.menu.show_page("Mods", parts, name="mods")

    def show(self, mod: Mod) -> None:
        mod = Mod(mod.path)  # it may have changed since it was listed
        summary = self.summary(mod)
        parts: list[Widget] = [note(summary, FAULT_COLOR if mod.problem else theme.ICE)] if summary else []
        buttons: dict[str, Callable[[], object]] = {}
        if not mod.problem:
            on = self.switches.is_on(mod)
            parts.append(note("It is on." if on else "It is off.", theme.GREEN if on else theme.WHITE))
            if on and self.session.records.mod and entity_files(self.info.package, [mod.root]):
                parts.append(note("Best results with it are kept apart from your usual ones."))
            switch = partial(self.turn, mod, False) if on else partial(self.ask, mod)
            parts.append(wide("Turn off" if on else "Turn on", switch, bright=not on))
            for level in self.info.levels_of(mod.root)[:LEVELS_SHOWN]:
                parts.append(wide(f"Play {title_of(level)}", partial(self.ask, mod, level)))
            if mod.is_zip or mod.is_example:
                buttons["Make my own copy, to change"] = self.menu.guarded(self.duplicate, mod)
            else:
                parts.append(wide("Copy a thing into it, to change", partial(self.list_things, mod)))
                buttons["Zip it, to share"] = self.menu.guarded(self.zip, mod)
        if not mod.is_example and (mod.problem or not mod.is_zip):
            folder = mod.path.parent if mod.is_zip else mod.path
            buttons["Open its folder"] = partial(self.menu.show_folder, folder)
        parts += in_pairs(buttons)
        self.menu.show_page(short(mod.name, LONGEST_NAME), parts, name="mod", back=self.list_mods)

    def ask(self, mod: Mod, level: Path | None = None) -> None:
        """Turn a mod on. Unless it is one of the pack's examples, first say that it is a program."""
        if mod.is_example or self.switches.is_on(mod):
            self.turn(mod, True, level)
            return
        pointer, asked_at = self.menu.controls.pointer, time.monotonic()

        def accept() -> None:
            """The second half of a double click is no answer."""
            has_moved = self.menu.controls.pointer != pointer or (self.menu.sheet and self.menu.sheet.focus)
            if has_moved or time.monotonic() > asked_at + DOUBLE_CLICK:
                self.turn(mod, True, level)

        buttons: dict[str, Callable[[], object]] = {"Not now": partial(self.show, mod), "Turn it on": accept}
        parts = [note(mod.name, theme.GOLD), note(WARNING, theme.WHITE), *in_pairs(buttons)]
        self.menu.show_page("Do you trust it?", parts, name="trust", back=False)

    def turn(self, mod: Mod, on: bool, level: Path | None = None) -> None:
        """Then play a level, or come back to the mod's page."""
        self.session.turn_mods([mod], on, level)
        self.session.mod_to_show = None if level else mod

    def start(self) -> None:
        mod = new_mod(self.info)
        self.turn(mod, True)
        self.menu.notify(f"Your new mod is in {mod.path}")

    def duplicate(self, mod: Mod) -> None:
        copy = copy_mod(mod)
        self.menu.show_folder(copy.path)
        if mod.is_example or self.switches.is_on(mod):
            self.turn(mod, False)  # or the two would clash
            self.turn(copy, True)
        else:
            self.show(copy)

    def mod_this_game(self) -> None:
        """Offer things to copy into the player's own mod that is on, or else into a new one."""
        own = (mod for mod in self.switches.in_use() if not (mod.is_zip or mod.is_example))
        self.list_things(next(own, None))

    def list_things(self, mod: Mod | None) -> None:
        folder = Path(self.info.first_level).parent
        things = {title_of(file): file for file in entity_files(self.info.package, [PACK]).values()}
        copies = {
            "This level": (self.session.level, folder / f"my-{self.session.level.name.removeprefix('my-')}"),
            "Colours": (PACK / THEME, Path(THEME)),
            **{title: (file, file.relative_to(PACK)) for title, file in things.items()},
        }
        buttons = [
            partial(self.thing_button, title, self.menu.guarded(self.copy, mod, *paths))
            for title, paths in copies.items()
        ]
        where = f'your mod "{short(mod.name, LONGEST_NAME)}"' if mod else "a new mod of your own"
        words = f"Choose what to change. Its file is copied into {where}, for you to edit."
        tools = [
            tool("save", "Copy the game", self.menu.guarded(self.copy_all)),
            tool("puzzle", "All mods", self.list_mods),
        ]
        things_list = ScrollList([("", buttons)], (145, 44), (PAGE_WIDTH, LIST_HEIGHT))
        parts = [note(words, wrap=PAGE_WIDTH), things_list, Grid(tools, PAGE_WIDTH, 44, 160)]
        self.menu.show_page("Mod this game", parts, name="things")

    def thing_button(self, title: str, action: Callable[[], object]) -> Button:
        button = IconButton(
            "pencil", title, action, beside=True, icon_size=15, text_size=15, color=MAKE.color, align=0
        )
        button.colors = SOFT
        return button

    def copy(self, mod: Mod | None, source: Path, name: Path) -> None:
        mod_to_use = mod or new_mod(self.info)
        target = mod_to_use.root / name
        copy_into(mod_to_use, source, name)
        reveal(target.parent)
        self.menu.notify(f"Open {target} in a text editor. Each time you save it, the game changes.")
        if mod is None or self.switches.is_on(mod):
            self.turn(mod_to_use, True, self.session.level if source.suffix == ".py" else target)
        else:
            self.show(mod)

    def copy_all(self) -> None:
        """For changes to the rules or the HUD, which a mod cannot replace."""
        copy = unused(documents() / "copies", self.info.title)
        copy_game(self.info, copy)
        reveal(copy / self.info.package)
        self.menu.notify(f"A copy of the whole game is in {copy / self.info.package}. Start it from there.")

    def zip(self, mod: Mod) -> None:
        archive = documents() / "mods to share" / f"{mod.name}.zip"
        archive.parent.mkdir(parents=True, exist_ok=True)
        make_zip(mod.root, archive)
        reveal(archive.parent)
        self.menu.notify(f"Saved {archive}. A friend puts it in their mods folder.")
