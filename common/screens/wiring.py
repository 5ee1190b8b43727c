"""Builds the screens for a level and gives each what it needs. Only this file knows all the App's parts."""

import pkgutil
from functools import partial
from typing import Any

from common.app.app import App
from common.app.screens import Layer, Screen
from common.input import actions
from common.lessons.lesson import Lesson
from common.levels.errors import LevelError
from common.levels.finding import bare_name
from common.menus import lesson_pages, main_page, settings_pages
from common.menus.invitation import Invitation, setting_for
from common.menus.level_pages import Levels
from common.menus.menu import Menu
from common.menus.mod_pages import ModPages
from common.menus.parts import LEARN, MAKE, PLAY, SETTINGS, Entry, Section, entry_list
from common.menus.reward_page import announce, show_rewards
from common.screens.bot_screen import BotScreen
from common.screens.game import Game, Services
from common.screens.lab.lab_screen import LabScreen
from common.simulation import Simulation
from common.storage.editing import new_path
from common.storage.level_pictures import LevelPictures
from common.words import short

AnyGame = Game[Any, Any]


def build_screens(app: App, rules: Simulation[Any] | None) -> Screen:
    """Replace the stage, the HUD and the screens. The lab and a bot stay open if they were.

    With no simulation, it builds the editor.
    """
    old: Any = app.game  # it may have been made by older code
    same_code = old is not None and type(old.menu) is Menu and not old.menu.isEmpty()
    app.screens.discard_below(Layer.MENU)
    app.cleaner.clear(keep=old.menu if same_code else None)
    try:
        if same_code:
            menu = old.menu
        else:
            pictures = LevelPictures(app.info.package, app.idle.wake)
            menu = Menu(app.screens, app.controls, app.preferences, app.notices, pictures)
        services = Services(
            app.session, menu, app.controls, app.preferences, app.notices, app.speaker, app.saver
        )
        if rules is None:
            return build_editor(app, services)
        kind = pkgutil.resolve_name(app.info.race_game if app.session.racing else app.info.game)
        game: AnyGame = kind(services, rules)
        actions.bound_keys(game.table)
        app.screens.open(game)
        if app.session.rules is not None:
            game.take_over(old)
        join_up(app, game)
        if app.session.lesson and app.session.rules is None:  # its level has just been opened
            begin_lesson(app, game, app.session.lesson)
    except Exception:
        app.screens.discard_below(Layer.FAULT)
        app.cleaner.clear()  # half a stage is not worth seeing
        raise
    if rules is not app.session.rules:
        app.session.records.adopt(app.session.level, rules, game.was_set_on)
    return game


def build_editor(app: App, services: Services) -> Screen:
    """It is imported by name, so that a game that is only played starts without it."""
    editor = editor_class(app)(services, app.session.editing)
    screen = pkgutil.resolve_name("common.editor.screen:EditorScreen")(
        editor, services, partial(editor_entries, app)
    )
    services.menu.forget_closed_page()
    app.screens.open(screen)
    app.session.on_best = None
    return screen


def editor_class(app: App) -> Any:
    return pkgutil.resolve_name(f"{app.info.package}.editor.editor:EDITOR")


def edit_this_level(app: App) -> None:
    session = app.session
    if session.editing:
        session.edit(session.editing)
        return
    page, text = editor_class(app).starting_point(session.playback.rules)
    app.edit(session.level if text is None else new_path(app.info, app.drafts.all()), text, page)


def editor_entries(app: App) -> dict[str, Entry]:
    """The ways into the editor, apart from the open level."""
    unsaved, editing = app.drafts.all(), app.session.editing
    new = partial(app.edit, new_path(app.info, [*unsaved, *([editing.draft.path] if editing else [])]))
    return {
        f"New {app.info.noun}": Entry(MAKE, "plus", new, "Make one of your own, in the editor"),
        **{
            f'Go on with "{short(bare_name(level), 30)}"': Entry(
                MAKE, "clock", partial(app.edit, level), "It is not saved yet"
            )
            for level in unsaved
            if not editing or level != editing.draft.path
        },
    }


def join_up(app: App, game: AnyGame) -> None:
    """Add the lab, the bots and the menu's pages to a game."""
    menu, entries = game.menu, game.menu_entries()
    lab = LabScreen(app.lab, game)
    game.shared_handlers |= {actions.LAB: lab.toggle, actions.TRY_OUT: partial(edit_this_level, app)}
    if app.lab.measuring:
        lab.make_overlay()  # at once, or the picture would jump at each reload
        app.screens.open(lab)

    menu.forget_closed_page()
    if app.info.adapter and not app.session.racing:
        bots = BotScreen(game)
        entries["Bots"] = Entry(
            LEARN, "robot", bots.pages.list_bots, "Write a Python function that plays for you"
        )
        wanted, app.bots.wanted = app.bots.wanted, None
        if app.bots.bot_run:
            app.screens.open(bots)
        elif wanted and wanted.is_dir():
            app.bots.levels, app.bots.workbook = app.options.contest_levels, app.options.contest_workbook
            bots.pages.tables.rank(wanted)
        elif wanted:
            bots.watch(wanted, resume=False)

    add_pages(app, game, entries)


def add_pages(app: App, game: AnyGame, own_entries: dict[str, Entry]) -> None:
    menu, session = game.menu, app.session
    mods, levels = ModPages(menu, session), Levels(menu, session, game)
    lessons = lesson_pages.LessonPages(levels).list_lessons
    lab = menu.closing(game.shared_handlers[actions.LAB])
    folder = partial(menu.show_listed_folder, app.info.users_folder, "Levels")

    def entries_of(section: Section) -> dict[str, Entry]:
        lab_name = "Close the lab" if Layer.LAB in app.screens else "Lab"
        entries = {
            lab_name: Entry(LEARN, "flask", lab, "Slow time, rewind it, and measure what moves"),
            "Lessons": Entry(LEARN, "book", lessons, "Experiments to do, with questions"),
            **(editor_entries(app) if section == MAKE else {}),
            f"Edit this {app.info.noun}": Entry(
                MAKE, "pencil", game.edit, "Change it in the editor, and try it out"
            ),
            "Mod this game": Entry(MAKE, "gear", mods.mod_this_game, "Copy a thing's file, and change it"),
            "Mods": Entry(MAKE, "puzzle", mods.list_mods, "Examples, your own and your friends'"),
            **own_entries,
            "Open my levels folder": Entry(
                MAKE, "folder", folder, "Levels that you put there are under Play"
            ),
            # A Mac keeps F11 and F12 for itself, so what they do is in the menu too.
            "Take a picture": Entry(MAKE, "camera", app.take_picture, "Of the game, without this menu"),
            "Save a clip": Entry(MAKE, "film", app.clips.save, "The last 10 s of play, to send to a friend"),
        }
        if rewards := game.rewards:
            entries[rewards.title] = Entry(PLAY, "star", lambda: show_rewards(levels, rewards, game.reward))
        return {name: entry for name, entry in entries.items() if entry.section == section}

    def play() -> None:
        if not getattr(app.preferences.settings, seen := setting_for(app.info.package), False):
            app.preferences.set(seen, True)
        levels.show(entries_of(PLAY))

    def controls() -> None:
        settings_pages.show_controls(menu, game.table, app.controls.labels(), pad=bool(app.pad.pads))

    menu.sections = {
        PLAY: play,
        MAKE: lambda: menu.show_section(MAKE, [entry_list(entries_of(MAKE))]),
        LEARN: lambda: menu.show_section(LEARN, [entry_list(entries_of(LEARN))]),
        SETTINGS: partial(settings_pages.show_settings, menu, app.preferences, controls),
    }
    menu.show_main_page = partial(main_page.show, menu, levels)
    session.on_best = partial(announce, levels, game.rewards) if game.rewards else None
    if not (app.options.frames or session.racing or session.editing) and session.level == app.info.find_level(
        None
    ):
        game.invitation = Invitation(game.hud, levels)
    if mod := session.mod_to_show:
        session.mod_to_show = None
        mods.show(mod)


def begin_lesson(app: App, game: AnyGame, lesson: Lesson) -> None:
    """Set the lab up as a lesson asks. The first time, also show its page."""
    try:
        app.lab.apply(lesson.setup())
    except LevelError as fault:
        app.notify(str(fault))
    if app.session.lesson_is_new:
        app.session.lesson_is_new = False
        if (game.lessons_use_lab or bool(lesson.setup_file)) != (Layer.LAB in app.screens):
            game.shared_handlers[actions.LAB]()
        game.begin_lesson()
        lesson_pages.show_lesson(game.menu, lesson)
