"""Asks a thing for its look. All three games do that here, so that a look means the same in each."""

import inspect
import reprlib
from collections.abc import Sequence
from typing import Any

from panda3d.core import GeomNode, NodePath, ShaderAttrib
from ursina import Entity, camera, scene

from common.faults import ModError
from common.simulation import Point
from common.stage.model import Model
from common.stage.solid import Solid
from common.stage.stage import Stage
from common.window.plain_ursina.lifetimes import Made
from common.window.scene_cleaner import remove

EXPECTED = 'an Entity, such as Entity(model="cube"), or a Model, such as box(1, 1, 1)'


def as_look(made: Any, thing: object, method: str = "look") -> Entity | None:
    """What a thing's look() has returned, as an Entity on the stage. A list becomes one Entity's children."""
    look = as_entity(made, thing, method)
    while Made.by_look:  # the timers, sounds and signs that look() has made go when the look does
        other = Made.by_look.pop()
        if look and not isinstance(other, Entity):
            look.animations.append(other)
        elif look and other is not look and (other.parent is scene or other.parent is camera.ui):
            vars(look).setdefault("_belongings", []).append(other)
    return look


def list_if_active(entity: Entity) -> None:
    """Have Ursina visit each Solid that has been given something to do after it was made."""
    active = hasattr(entity, "update") or hasattr(entity, "input") or entity.collider or entity.scripts
    if active and not entity.add_to_scene_entities:
        entity.add_to_scene_entities = True
        scene.entities.append(entity)
    for child in entity.children:
        list_if_active(child)


def as_entity(made: Any, thing: object, method: str) -> Entity | None:
    if made is None:
        return None
    if isinstance(made, Model):
        return Solid(made)
    if isinstance(made, list | tuple):
        group = Solid()
        for part in made:
            if look := as_entity(part, thing, method):
                look.parent = group
        return group
    if isinstance(made, Entity) and not made.isEmpty():
        if made.parent is scene:
            made.parent = Stage.current
        list_if_active(made)
        return made
    got = "an Entity that has been destroyed" if isinstance(made, Entity) else reprlib.repr(made)
    code = inspect.unwrap(getattr(thing, method)).__code__
    raise ModError(
        f"{method}() should return {EXPECTED}. It gave {got}.", code.co_filename, code.co_firstlineno
    )


def flash(look: Entity, whiteness: float) -> None:
    """Brighten a look and its children towards white. 0 is their usual colour."""
    look.setShaderInput("flash", float(whiteness))


class StaticLook:
    """The triangles and textures of an Entity that never moves. Many copies of it draw as one model."""

    def __init__(self, look: Entity) -> None:
        self.parts = NodePath("static look")
        for part in look.findAllMatches("**/+GeomNode"):
            if not part.isHidden():
                copy = self.parts.attachNewNode(GeomNode("part"))
                copy.node().addGeomsFrom(part.node())
                copy.setTransform(part.getTransform(look.getParent()))
                copy.setState(part.getState(look.getParent()))
                if shading := copy.getAttrib(ShaderAttrib):  # the next stage may have other shaders
                    copy.setAttrib(shading.clearShader())
        self.parts.flattenStrong()
        remove(look)

    def copies_at(self, places: Sequence[Point], parent: Entity) -> Solid:
        copies = NodePath("copies")
        for place in places:
            self.parts.copyTo(copies).setPos(*place)
        copies.flattenStrong()
        solid = Solid(copies, parent=parent)
        Stage.current.shadows.cache(solid)
        return solid


def as_block(made: Any, thing: object, method: str = "block") -> Model | StaticLook | None:
    """What a thing's block() has returned, in a form that can be joined with many others."""
    if isinstance(made, Model):
        return made
    look = as_look(made, thing, method)
    return None if look is None else StaticLook(look)
