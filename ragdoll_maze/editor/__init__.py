"""Ragdoll Maze's part of the level editor. The rest is in common/editor."""
