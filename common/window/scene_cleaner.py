"""Destroys Ursina Entities: one with its children, or all that a level made."""

import gc

from ursina import Entity, application, camera, destroy, scene


def remove(entity: Entity) -> None:
    """Destroy an entity and all that is in it. Ursina 8's own destroy() leaves the children running."""
    for child in list(entity.children):
        remove(child)
    destroy(entity)


class SceneCleaner:
    """Removes every entity that was made after the cleaner itself, including any that a mod left behind."""

    def __init__(self) -> None:
        self.permanent = self._entities()

    def _entities(self) -> list[Entity]:
        return [*scene.children, *camera.children, *camera.ui.children, *scene.entities]

    def clear(self, keep: Entity | None = None) -> None:
        kept = {id(entity) for entity in (*self.permanent, keep)}
        for entity in self._entities():
            if id(entity) not in kept and not entity.isEmpty():
                remove(entity)
        application.base.render.clearLight()
        application.sequences.clear()  # what invoke() and animate() have planned
        gc.collect()  # now, because Python does not know how much memory the old level's models hold
