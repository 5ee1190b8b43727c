"""The simulation, which needs no window. Entity files import what they need from here."""

from drop_dummy.rules.sandbox import Sandbox

__all__ = ["Sandbox"]
