"""Draws the links, and finds the one under the pointer."""
