"""The simulation, which needs no window. Entity files import what they need from here."""

from ramp_rally.rules.hole import Ball, Fixture, Ground, Hole, Layout, Obstacle

__all__ = ["Ball", "Fixture", "Ground", "Hole", "Layout", "Obstacle"]
