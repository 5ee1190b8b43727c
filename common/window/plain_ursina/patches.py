"""Patches Ursina's classes for mods. Most of the replacements are in appearance.py and lifetimes.py.

A replacement takes Ursina's own function or setter as its first argument, `original`.
"""

import builtins
import sys
import time
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ursina
from panda3d.core import AudioManager, FontPool, NodePath
from ursina import Audio, Entity, Mesh, Sequence, Text, application, camera, window

from common.scripting.game_object import NullLook
from common.simulation import STEP
from common.window.plain_ursina import appearance, lifetimes, loading
from common.window.plain_ursina.appearance import Original
from common.window.plain_ursina.assets import ASSETS, Layers, sound


class Missing(NullLook):
    """A null object for a part of Ursina that the game leaves out. It is false, and keeps attributes."""

    def __setattr__(self, name: str, value: object) -> None:
        vars(self)[name] = value

    def __bool__(self) -> bool:
        return False


def set_clip(original: Original, audio: Audio, clip: Any) -> None:
    """Look in the mods, and play through the manager that has the game's volume."""
    if clip and isinstance(clip, str | Path):
        audio.name = getattr(clip, "name", clip)
        manager = application.base and application.base.sfxManagerList[0]
        clip = sound(manager or AudioManager.createAudioManager(), ASSETS.find(audio.name, "sound"))
    original(audio, clip or None)


def wrap_setter(kind: type, name: str, replacement: Original) -> None:
    old = getattr(kind, name)
    setattr(kind, name, old.setter(partial(replacement, old.fset)))


def wrap_method(kind: type, name: str, replacement: Original) -> None:
    original = getattr(kind, name)
    setattr(kind, name, lambda *arguments, **options: replacement(original, *arguments, **options))


def replace_function(original: Original, replacement: Original) -> None:
    """Replace a function in each of Ursina's modules that has imported it."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "ursina" and getattr(module, original.__name__, None) is original:
            setattr(module, original.__name__, replacement)


@cache  # so that it runs once
def patch_ursina() -> None:
    wrap_setter(Entity, "model", appearance.set_model)
    wrap_setter(Entity, "texture", appearance.set_texture)
    wrap_setter(Entity, "color", appearance.set_color)
    wrap_setter(Entity, "unlit", appearance.set_unlit)
    wrap_setter(Entity, "shader", appearance.set_shader)
    wrap_setter(Text, "color", appearance.set_color)
    wrap_setter(Text, "font", appearance.set_font)
    wrap_setter(Text, "resolution", appearance.set_resolution)
    wrap_setter(Audio, "clip", set_clip)
    wrap_method(Text, "create_text_section", appearance.add_letters)
    wrap_method(Mesh, "generate", appearance.generate_mesh)
    wrap_method(type(Entity), "__call__", lifetimes.make_entity)
    wrap_method(Sequence, "__init__", lifetimes.make_timer)
    for name in ("start", "pause", "resume", "finish", "kill"):
        wrap_method(Sequence, name, lifetimes.unless_unseen)
    for name in ("play", "pause", "resume", "stop"):
        wrap_method(Audio, name, lifetimes.unless_unseen)
    Entity.repaint = appearance.repaint
    Entity.default_shader = None
    camera.ui.clearShader()  # it was made with Ursina 8's default shader, which its children would inherit

    original = sys.modules[ursina.destroy.__module__]._destroy
    replace_function(original, partial(lifetimes.destroy, original))
    animation: Any = sys.modules[ursina.Animation.__module__]
    may_find_nothing = animation.load_texture
    replace_function(ursina.load_model, loading.load_model)
    replace_function(ursina.load_texture, loading.load_texture)
    animation.load_texture = may_find_nothing  # it tries the name, and then looks for numbered pictures
    application.asset_folder = Layers(application.asset_folder)

    # The game has made the application, so a tutorial's `app = Ursina()` and `app.run()` have nothing to do.
    ursina.Ursina = Missing()
    # Ursina's frame counter, exit button and debugging keys. Tutorials often turn them off.
    type(window).make_editor_gui = Missing()
    for name in ("fps_counter", "entity_counter", "collider_counter", "exit_button", "cog_button"):
        setattr(window, name, Missing())
    # Ursina uses these names, which Panda3D makes only with a window.
    vars(builtins).update(
        base=Missing(), render=NodePath("nowhere"), loader=SimpleNamespace(loadFont=FontPool.loadFont)
    )
    ursina.entity._warn_if_ursina_not_instantiated = False
    time.dt = STEP  # type: ignore[attr-defined]
