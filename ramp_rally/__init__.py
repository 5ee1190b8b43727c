"""Ramp Rally: drag-to-shoot mini-golf."""
