"""Ragdoll Maze: steer a floppy ragdoll through a maze at night."""
