"""Runs mods' update(), input(), clicks, timers and Audio in the game's frames, so they pause with it."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ursina import Audio, Button, Entity, Sky, Text, Texture, application, camera, held_keys, mouse, scene
from ursina.scripts.every_decorator import every

from common.simulation import LONGEST_FRAME, STEP, Starts
from common.window.plain_ursina.lifetimes import Made
from common.window.plain_ursina.loading import forget_files
from common.window.scene_cleaner import remove

DEFAULTS = [  # such as Text.default_font
    (kind, name, value)
    for kind in (Audio, Button, Entity, Text, Texture)
    for name, value in vars(kind).items()
    if name.startswith("default_") or name in ("size", "volume_multiplier")
]


def end_level() -> bool:
    """Call this before a level is loaded. Returns whether the entity files must be run again for it."""
    again = Made.by_file or bool(every.decorated_methods)
    Made.by_file = False
    Made.level += 1  # so the next SceneCleaner.clear() removes what was made before
    forget_files()
    # Put back whatever a mod has changed in Ursina itself.
    for left_over in (application.sequences, every.decorated_methods, Sky.instances):
        left_over.clear()
    for kind, name, value in DEFAULTS:
        setattr(kind, name, value)
    application.paused, application.time_scale = False, 1
    camera.parent = scene  # EditorCamera and FirstPersonController take it
    if camera.orthographic:  # setting it also resets the lens, which would show behind a fault's panel
        camera.orthographic = False
    if camera.filter_manager:  # made by camera.shader
        camera.filter_manager.cleanup()
        camera.filter_manager = None
    if mouse.locked or not mouse.visible:
        mouse.locked, mouse.visible = False, True
    return again


def start_files(package: str) -> None:
    """Ursina calls update() and input() only in the main program. Call those of each entity file too."""
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{package}.entities."):
            found = {hook: vars(module).get(hook) for hook in ("update", "input", "text_input")}
            own = {hook: value for hook, value in found.items() if getattr(value, "__module__", "") == name}
            if own:
                Entity(name=name, **own)._level = Made.level
                Made.by_file = True


class UrsinaLoop:
    def __init__(self, base: Any) -> None:
        self.base = base
        self.held_sounds: list[tuple[Any, float]] = []  # each with the time at which it was paused
        self.running = True
        self.start = Starts.count  # it goes up when the level's things start again
        self.own_entities = len(scene.entities)
        base.taskMgr.remove("update")  # frame() below takes its place
        application.calculate_dt = False
        self.click = mouse.input
        mouse.input = lambda key: None  # the HUD gets each click first

    def set_running(self, running: bool) -> None:
        if not (running and self.running):  # while the game runs on, a mod may pause Ursina by itself
            application.paused = not running
            self.running = running
        # The mouse casts a ray in every frame, so it stays off until a mod has an entity.
        mouse.enabled = running and len(scene.entities) > self.own_entities
        while running and self.held_sounds:
            audio, moment = self.held_sounds.pop()
            if not audio.isEmpty():
                audio.play(moment)
        if not running:
            mouse.left = mouse.middle = mouse.right = False
            for audio in scene.entities:
                if isinstance(audio, Audio) and audio.playing and not audio.ignore_paused:
                    self.held_sounds.append((audio, audio.time))
                    audio.clip.stop()

    @contextmanager
    def frame(self, seconds: float, rate: float) -> Iterator[None]:
        """Run a frame of Ursina, at the game's speed. In the `with`, time.dt is that frame's time."""
        seconds = min(seconds, LONGEST_FRAME)
        vars(time).update(dt_unscaled=seconds, dt=seconds * (rate or 1) * application.time_scale)
        try:
            if self.start != Starts.count:
                self._remove_what_hooks_made()
            self.base._update(None)
            yield
        finally:
            Made.by_look.clear()  # the game's own looks, which do not go through as_look()
            vars(time).update(dt=STEP)  # for hooks, which are called once in each step

    def _remove_what_hooks_made(self) -> None:
        self.start = Starts.count
        for made in (*scene.entities, *application.sequences):
            if vars(made).get("_start") not in (None, self.start):
                if isinstance(made, Entity):
                    remove(made)
                else:
                    made.kill()

    def on_key(self, key: str) -> bool:
        """Pass on a click that the HUD has not used. True means that a mod's entity has used it."""
        if key == "focus lost":
            held_keys.clear()
        if not (mouse.enabled and "mouse" in key):
            return False
        mouse.update()  # the pointer may have moved since the last frame
        used = key == "left mouse down" and mouse.hovered_entity and mouse.hovered_entity.on_click
        self.click(key)
        return bool(used)
