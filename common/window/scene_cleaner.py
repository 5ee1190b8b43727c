"""Destroys Ursina Entities: one with its children, or all that a level made."""

import ctypes
import gc
import sys

from ursina import Entity, application, camera, destroy, scene

from common.levels.progress import checkpoint
from common.window.patches import AFTER_DRAWING
from common.window.plain_ursina.lifetimes import Made


def remove(entity: Entity) -> None:
    """Destroy an entity and all that is in it."""
    if not entity.isEmpty():
        entity.eternal = False
    destroy(entity)


def release_memory() -> None:
    """Linux's C library keeps the memory that an old level has freed, which is tens of megabytes.

    This gives it back after the next frame, since that is when the driver frees the old level's models.
    """

    def give_back(_task: object) -> None:
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)

    application.base.taskMgr.add(give_back, "release memory", sort=AFTER_DRAWING + 1)


class SceneCleaner:
    """Removes the entities that were made after the cleaner itself, but not a mod's for the open level."""

    def __init__(self) -> None:
        self.permanent = self._entities()

    def _entities(self) -> list[Entity]:
        return [*scene.children, *camera.children, *camera.ui.children, *scene.entities]

    def clear(self, keep: Entity | None = None) -> None:
        kept = {id(entity) for entity in (*self.permanent, keep)}
        has_removed = False
        for entity in self._entities():
            if id(entity) not in kept and vars(entity).get("_level") != Made.level:
                remove(entity)
                has_removed = True
                checkpoint()
        application.base.render.clearLight()
        if has_removed:
            gc.collect()  # now, because Python does not know how much memory the old level's models hold
        checkpoint()
