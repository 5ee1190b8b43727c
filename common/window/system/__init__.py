"""Calls to the operating system that Panda3D does not offer."""
