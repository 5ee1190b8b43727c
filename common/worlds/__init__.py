"""Worlds: the sky, light, materials, surroundings and music that a level is set in."""
