"""Ramp Rally's part of the editor. The rest is in common/editor."""
