"""Every change that the games make to how Ursina, Panda3D and Python behave, each with its reason.

The five stages below run in this order. The engine is imported inside them, because the first two must
come before Ursina is imported, and because --help and --version need no engine.
The changes that let mods use plain Ursina are in plain_ursina/patches.py, and those for Linux's software
renderer are in system/llvmpipe.py.
A bot's own process has one patch more: common/bots/host.py replaces input().
"""

import builtins
import ctypes
import gc
import inspect
import os
import sys
from types import SimpleNamespace
from typing import Any

from common.window.system import opengl

BEFORE_DRAWING, AFTER_DRAWING = 49, 51  # sort values for a frame's tasks; Panda3D draws the picture at 50
USUAL_GC_THRESHOLD = gc.get_threshold()
USUAL_STACK, USUAL_FRAME_INFO = inspect.stack, inspect.getframeinfo
START_UP_GC_THRESHOLD = 50_000  # new objects between two garbage collections
SWITCH_INTERVAL = 0.0005  # seconds that one thread may keep another waiting

PANDA3D_SETTINGS = """
# Print no messages about graphics libraries, input devices, image files or the display at start-up.
print-pipe-types false
notify-level-device fatal
notify-level-pnmimage error
notify-level-x11display error
# Write no cache of models into the player's folders.
model-cache-dir
# Space each pair of letters as the font asks.
text-kerning true
# Do not stretch textures to a power of two, which blurs them.
textures-power-2 none
# Checking a path's case needs the right to list each folder above it, which a school's network may refuse.
vfs-case-sensitive false
"""


def before_importing_libraries() -> None:
    # numpy's arrays here are tiny, so its extra threads would only take time from drawing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would read the description of every installed package, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.set_threshold(START_UP_GC_THRESHOLD)  # imports make many objects and no garbage


def before_importing_ursina(sound: bool) -> None:
    from panda3d.core import loadPrcFileData

    loadPrcFileData("tumble-pack", PANDA3D_SETTINGS + ("" if sound else "audio-library-name null"))
    # Ursina asks `inspect` which file made each of its shaders. That reads the source of every caller, which
    # takes a quarter of the start. So until Ursina is imported, it gets quick answers with no source in them.
    vars(inspect)["stack"] = lambda: [(sys._getframe(1),), (sys._getframe(2),)]
    vars(inspect)["getframeinfo"] = lambda frame: SimpleNamespace(filename=frame.f_code.co_filename)


def after_importing_ursina() -> None:
    inspect.stack, inspect.getframeinfo = USUAL_STACK, USUAL_FRAME_INFO


def before_opening_window() -> None:
    import ursina

    vars(builtins).pop("base")  # a stand-in, which would make Panda3D think that it is already running
    type(ursina.window).icon = None  # removes Ursina's icon setter, which prints a warning on Windows


def after_opening_window(base: Any) -> None:
    import ursina

    from common.window.system import llvmpipe

    base.ignore("aspectRatioChanged")  # Ursina would move the HUD, which lays itself out
    ursina.camera.overlay.enabled = False  # it is invisible, but is drawn over every pixel
    base.win.setClearStencilActive(False)  # nothing uses the stencil buffer
    base.cam2d.node().getDisplayRegion(0).setClearDepthActive(False)  # the HUD uses no depth buffer
    if opengl.is_llvmpipe(base.win):
        llvmpipe.speed_up(base, AFTER_DRAWING)
    if sys.platform == "win32":
        # A Chinese, Japanese or Korean input method would take the letter keys.
        handle = ctypes.c_void_p(base.win.getWindowHandle().getIntHandle())
        ctypes.windll.imm32.ImmAssociateContext(handle, None)
    # A frame lets go of Python's lock many times. A thread that is saving would keep it for 5 ms each time.
    sys.setswitchinterval(SWITCH_INTERVAL)
    # The objects made so far are never freed. Each garbage collection that searched them would drop frames.
    gc.freeze()
    base.taskMgr.add(lambda _task: gc.set_threshold(*USUAL_GC_THRESHOLD), "end start-up", sort=AFTER_DRAWING)
