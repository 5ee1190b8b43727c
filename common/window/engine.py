"""Sets up Panda3D, the engine under Ursina. The settings only count if made before Ursina is imported."""

import gc
import importlib
import inspect
import io
import os
import sys

from common.window.system.quiet_output import caught_in

# With vfs-case-sensitive, opening a file needs the right to list each folder above it. School shares refuse.
SETTINGS = """
print-pipe-types false
notify-level-device fatal
notify-level-pnmimage error
notify-level-x11display error
model-cache-dir
text-kerning true
textures-power-2 none
vfs-case-sensitive false
"""
USUAL_SWEEPS = gc.get_threshold()  # how many new objects make Python look for garbage
START_UP_SWEEPS = 50_000


def start_engine(sound: bool) -> None:
    from panda3d.core import loadPrcFileData  # not at the top: --help and --version need no engine

    # numpy's arrays here are tiny: leave the cores to drawing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make a great many objects and no garbage, so there is no need to look so often.
    gc.set_threshold(START_UP_SWEEPS)
    loadPrcFileData("tumble-pack", SETTINGS + ("" if sound else "audio-library-name null"))
    whole_stack, inspect.stack = inspect.stack, top_of_stack
    try:
        with caught_in(io.StringIO()):  # with no sound device, it prints pages of complaints and then works
            importlib.import_module("ursina")
    finally:
        inspect.stack = whole_stack


def top_of_stack(context: int = 1) -> list[inspect.FrameInfo]:
    """Each of Ursina's shaders asks who made it. Python's own answer reads the source of every caller."""
    frames = [sys._getframe(depth) for depth in (1, 2)]
    return [
        inspect.FrameInfo(f, f.f_code.co_filename, f.f_lineno, f.f_code.co_name, None, None) for f in frames
    ]


def settle_in() -> None:
    """What has been made so far is here to stay. Each search of it for garbage would drop several frames."""
    gc.freeze()
    gc.set_threshold(*USUAL_SWEEPS)
