"""Takes Ursina Entities away for good."""

from ursina import Entity, destroy


def remove(entity: Entity) -> None:
    """Destroy an entity and all that is in it. Ursina 8's own destroy() leaves the children running."""
    for child in list(entity.children):
        remove(child)
    destroy(entity)
