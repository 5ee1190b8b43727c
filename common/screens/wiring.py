"""Builds the screens for a level and gives each what it needs. Only this file knows all the App's parts."""

import pkgutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from common.app.app import App
from common.app.screens import Layer
from common.input import actions
from common.lab.lessons import Lesson
from common.menus import lesson_pages, main_page, settings_pages
from common.menus.continue_page import list_autosaves
from common.menus.level_pages import list_levels
from common.menus.menu import Menu
from common.menus.mod_pages import ModPages
from common.screens.bot_screen import BotScreen
from common.screens.game import Game, Services
from common.screens.lab.lab_screen import LabScreen
from common.simulation import Simulation

AnyGame = Game[Any, Any]


def build_screens(app: App, rules: Simulation[Any]) -> AnyGame:
    """Replace the stage, the HUD and the screens. The lab and a bot stay open if they were."""
    old: Any = app.game  # it may have been made by older code
    same_code = old is not None and type(old.menu) is Menu and not old.menu.isEmpty()
    app.screens.discard_below(Layer.MENU)
    app.cleaner.clear(keep=old.menu if same_code else None)
    try:
        menu = old.menu if same_code else Menu(app.screens, app.controls, app.preferences, app.notices)
        services = Services(app.session, menu, app.controls, app.preferences, app.notices, app.speaker)
        game: AnyGame = pkgutil.resolve_name(app.info.game)(services, rules)
        actions.bound_keys(game.table)
        app.screens.open(game)
        if app.session.rules is not None:
            game.take_over(old)
        join_up(app, game)
    except Exception:
        app.screens.discard_below(Layer.FAULT)
        app.cleaner.clear()  # half a stage is not worth seeing
        raise
    if rules is not app.session.rules:
        app.session.records.adopt(app.session.level, rules, game.was_set_on)
    return game


def join_up(app: App, game: AnyGame) -> None:
    """Add the lab, the bots and the menu's pages to a game."""
    menu, session, entries = game.menu, app.session, game.menu_entries()
    lab = LabScreen(app.lab, game)
    game.shared_handlers[actions.LAB] = lab.toggle
    if app.lab.measuring:
        lab.make_overlay()  # at once, or the picture would jump at each reload
        app.screens.open(lab)

    menu.forget_closed_page()
    if app.info.adapter:
        bots = BotScreen(app.bots, app.playback, game.hud, menu)
        entries["Bots"] = bots.pages.list_bots
        wanted, app.bots.wanted = app.bots.wanted, None
        if app.bots.bot_run:
            app.screens.open(bots)
        elif wanted and wanted.is_dir():
            bots.pages.rank(wanted)
        elif wanted:
            bots.watch(wanted, resume=False)

    mods = ModPages(menu, session)

    def level_note(level: Path) -> str:
        best = session.records.best(level, game.was_set_on)
        return "" if best is None else game.level_note(level, best)

    def main_entries() -> dict[str, Callable[[], object]]:
        return {
            **({"Continue…": partial(list_autosaves, menu, session)} if session.autosaves() else {}),
            "Restart": menu.closing(session.restart),
            "Levels": menu.open_levels,
            "Close the lab" if Layer.LAB in app.screens else "Lab": menu.closing(lab.toggle),
            "Lessons": partial(lesson_pages.list_lessons, menu, app.info, partial(begin_lesson, app)),
            "Mods": mods.list_mods,
            **entries,
            # A Mac keeps F11 and F12 for itself, so these two have buttons.
            **{action.button: app.shortcuts[action] for action in (actions.FULL_SCREEN, actions.PICTURE)},
            "Controls": lambda: settings_pages.show_controls(menu, game.table, app.controls.labels()),
            "Settings": partial(settings_pages.show_settings, menu, app.preferences),
            "Mod this game": mods.mod_this_game,
            "Quit": sys.exit,
        }

    menu.show_main_page = lambda: main_page.show(menu, app.info, app.playback.resume, main_entries())
    menu.show_levels = partial(list_levels, menu, session, level_note)
    if mod := session.mod_to_show:
        session.mod_to_show = None
        mods.show(mod)


def begin_lesson(app: App, lesson: Lesson) -> None:
    app.bots.stop()  # the experiment is the pupil's to do
    app.session.open(lesson.level)
    game: Any = app.game
    if game.lessons_use_lab != (Layer.LAB in app.screens):
        game.shared_handlers[actions.LAB]()
    game.begin_lesson()
    lesson_pages.show(game.menu, lesson)
