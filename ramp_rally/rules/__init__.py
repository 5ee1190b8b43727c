"""The simulation, which needs no window. Entity files import what they need from here."""

from ramp_rally.rules.hole import Ball, Fixture, Ground, Hole, Layout, Obstacle
from ramp_rally.rules.obstacle import Paving, Structure
from ramp_rally.terrain.floor import Floor, Opening

__all__ = [
    "Ball",
    "Fixture",
    "Floor",
    "Ground",
    "Hole",
    "Layout",
    "Obstacle",
    "Opening",
    "Paving",
    "Structure",
]
