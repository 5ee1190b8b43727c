"""The menu's Controls and Settings pages."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.app.preferences import Preferences
from common.hud import Choice, Column, Label, Row
from common.hud.choice import cell
from common.input import actions
from common.menus.menu import Menu
from common.menus.parts import SETTINGS, WIDTH, Grid, tool
from common.window.quality import LEVELS

KEYS_WIDTH, MEANING_WIDTH = 176, 240  # pixels
VOLUME_STEP = 10  # percent
SWITCHES = {"fullscreen": "Full screen", "large_text": "Larger text", "reduced_motion": "Reduced motion"}


def show_controls(menu: Menu, table: actions.Table, letters: dict[str, str], pad: bool = False) -> None:
    lines = [actions.describe(row, letters) for row in table + actions.SHARED]
    rows = [
        Row(
            cell(Label(keys, 14, theme.GOLD, bold=True, wrap=KEYS_WIDTH - 6), KEYS_WIDTH, 0),
            cell(Label(meaning, 14, wrap=MEANING_WIDTH), MEANING_WIDTH, 0),
            gap=0,
        )
        for keys, meaning in (actions.describe_pad(table) if pad else lines)
    ]
    other = tool(
        "keys", "Keyboard" if pad else "Gamepad", partial(show_controls, menu, table, letters, not pad)
    )
    menu.show_page(
        "Controls",
        [Column(*rows, gap=7, padding=(0, 6)), Grid([other], KEYS_WIDTH + MEANING_WIDTH, 44, 1)],
        name="controls",
    )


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
