"""Reads forces and work out of Bullet, while the lab is measuring."""
