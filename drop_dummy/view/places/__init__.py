"""The places that a scene can be set in: the arena's floor and walls, and what stands round them."""
