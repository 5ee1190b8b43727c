"""The bridge to PyBullet. Nothing outside this folder imports it."""
