"""The menu's Controls and Settings pages."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.app.preferences import Preferences
from common.hud import Button, Choice, Column, Label, ScrollList
from common.hud.button import SOFT
from common.input import actions
from common.menus.menu import Menu
from common.menus.parts import SETTINGS, WIDTH, Grid, tool
from common.window.quality import LEVELS

CONTROLS_WIDTH, CONTROL = 760, (375, 44)  # pixels: the list, and each entry in it
VOLUME_STEP = 10  # percent
SWITCHES = {"fullscreen": "Full screen", "large_text": "Larger text", "reduced_motion": "Reduced motion"}


def show_controls(
    menu: Menu,
    table: actions.Table,
    letters: dict[str, str],
    pad: bool = False,
    shared: actions.Table = actions.SHARED,
) -> None:
    def line(keys: str, meaning: str) -> Button:
        words = Label(keys, 14, theme.GOLD, bold=True, one_line=True), Label(meaning, 14, one_line=True)
        button = Button(Column(*words, gap=0), padding=(12, 0), align=0, corner=8)
        button.colors = (SOFT[0],) * 3  # it does nothing, so it does not light up
        return button

    def key_lines(rows: actions.Table) -> list[tuple[str, str]]:
        return [actions.describe(row, letters) for row in rows if any(one.keys or one.gesture for one in row)]

    if pad:
        groups = {"": actions.describe_pad(table)}
    elif shared:
        groups = {"This game": key_lines(table), "All three games": key_lines(shared)}
    else:
        groups = {"": key_lines(table)}
    makers = [(name, [partial(line, *each) for each in lines]) for name, lines in groups.items()]
    show_other = partial(show_controls, menu, table, letters, not pad, shared)
    other = tool("keys", "Keyboard" if pad else "Gamepad", show_other)
    parts = [ScrollList(makers, CONTROL, (CONTROLS_WIDTH, 900), gap=5), Grid([other], CONTROLS_WIDTH, 44, 1)]
    menu.show_page("Controls", parts, name="controls")


def show_settings(menu: Menu, preferences: Preferences, controls: Callable[[], None]) -> None:
    settings = preferences.settings

    def change(name: str, way: int) -> None:
        if name in ("volume", "music"):
            preferences.set("muted", False)
            preferences.set(name, max(0, min(100, getattr(settings, name) + way * VOLUME_STEP)))
        elif name == "quality":
            names = ["auto", *LEVELS]
            preferences.set(name, names[(names.index(settings.quality) + way) % len(names)])
        else:
            preferences.toggle(name)

    def refresh() -> None:
        choices["volume"].value.text = "Muted" if settings.muted else f"{settings.volume}%"
        choices["music"].value.text = f"{settings.music}%" if settings.music else "Off"
        choices["quality"].value.text = settings.quality.title()
        for name in SWITCHES:
            choices[name].value.text = "On" if getattr(settings, name) else "Off"

    captions = {"volume": "Volume", "music": "Music", "quality": "Quality", **SWITCHES}
    choices = {name: Choice(caption, partial(change, name), WIDTH) for name, caption in captions.items()}
    parts = [*choices.values(), Grid([tool("keys", "Controls", controls)], WIDTH, 44, 1)]
    menu.show_section(SETTINGS, parts, name="settings", each_frame=refresh)
