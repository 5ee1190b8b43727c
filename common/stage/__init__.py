"""The lit 3D stage, and the models and entities that go on it."""

from common.stage.instances import Instances
from common.stage.lights import Lights
from common.stage.model import Model
from common.stage.shapes import (
    bar,
    box,
    capsule,
    cone,
    cylinder,
    disc,
    lathe,
    loft,
    patch,
    ring,
    soft_ring,
    sphere,
)
from common.stage.solid import Glow, Solid
from common.stage.sparks import Sparks
from common.stage.stage import Stage, reduced_motion

__all__ = [
    "Glow",
    "Instances",
    "Lights",
    "Model",
    "Solid",
    "Sparks",
    "Stage",
    "bar",
    "box",
    "capsule",
    "cone",
    "cylinder",
    "disc",
    "lathe",
    "loft",
    "patch",
    "reduced_motion",
    "ring",
    "soft_ring",
    "sphere",
]
