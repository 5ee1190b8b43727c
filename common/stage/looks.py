"""Asks a thing for its look. All three games do that here, so that a look means the same in each."""

from typing import Any

from ursina import Entity

from common.stage.model import Model
from common.stage.solid import Solid


def as_look(made: Any, thing: object) -> Entity | None:
    """What a thing's look() has returned, as an Entity that is ready for the stage."""
    return Solid(made) if isinstance(made, Model) else made


def flash(look: Entity, whiteness: float) -> None:
    """Brighten a look and its children towards white. 0 is their usual colour."""
    look.setShaderInput("flash", float(whiteness))
