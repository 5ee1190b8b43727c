"""The floors, walls and rails of a hole that has height. This is geometry, and knows nothing of play."""
