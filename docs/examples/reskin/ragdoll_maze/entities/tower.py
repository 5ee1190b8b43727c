"""An orange tree in a pot, in place of the tower at each corner of the maze."""

from ursina import Entity


def look() -> Entity:
    return Entity(model="orange_tree.glb")
