"""Starts the engine: Ursina, and Panda3D under it. Call start_engine() before anything imports Ursina."""

import importlib
import io

from common.window import patches
from common.window.system.quiet_output import capture_output


def start_engine(sound: bool) -> None:
    patches.before_importing_libraries()  # for a bot's or a solver's process; a game has done it already
    patches.before_importing_ursina(sound)
    with capture_output(io.StringIO()):  # with no sound device, it prints pages of errors and then works
        importlib.import_module("ursina")
    patches.after_importing_ursina()
    importlib.import_module("common.window.plain_ursina.patches").patch_ursina()
