"""Takes Ursina Entities away for good."""

import gc

from ursina import Entity, application, camera, destroy, scene


def remove(entity: Entity) -> None:
    """Destroy an entity and all that is in it. Ursina 8's own destroy() leaves the children running."""
    for child in list(entity.children):
        remove(child)
    destroy(entity)


class SceneCleaner:
    """Clears away all that was made after it was: a game's own things, and any that a mod left about."""

    def __init__(self) -> None:
        self.fixtures = self._entities()

    def _entities(self) -> list[Entity]:
        return [*scene.children, *camera.children, *camera.ui.children, *scene.entities]

    def clear(self, keep: Entity | None = None) -> None:
        kept = {id(entity) for entity in (*self.fixtures, keep)}
        for entity in self._entities():
            if id(entity) not in kept and not entity.isEmpty():
                remove(entity)
        application.base.render.clearLight()
        application.sequences.clear()  # what invoke() and animate() have planned
        gc.collect()  # old levels hold large models, which Python's own count of objects knows nothing of
