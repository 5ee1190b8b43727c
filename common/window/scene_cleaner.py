"""Destroys Ursina Entities: one with its children, or all that a level made."""

import ctypes
import gc
import sys

from ursina import Entity, application, camera, destroy, scene

from common.levels.progress import checkpoint
from common.window.plain_ursina.lifetimes import Made


def remove(entity: Entity) -> None:
    """Destroy an entity and all that is in it."""
    if not entity.isEmpty():
        entity.eternal = False
    destroy(entity)


def release_memory() -> None:
    """Linux's C library keeps the memory that an old level has freed, which is tens of megabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class SceneCleaner:
    """Removes the entities that were made after the cleaner itself, but not a mod's for the open level."""

    def __init__(self) -> None:
        self.permanent = self._entities()

    def _entities(self) -> list[Entity]:
        return [*scene.children, *camera.children, *camera.ui.children, *scene.entities]

    def clear(self, keep: Entity | None = None) -> None:
        kept = {id(entity) for entity in (*self.permanent, keep)}
        for entity in self._entities():
            if id(entity) not in kept and vars(entity).get("_level") != Made.level:
                remove(entity)
                checkpoint()
        application.base.render.clearLight()
        gc.collect()  # now, because Python does not know how much memory the old level's models hold
        checkpoint()
