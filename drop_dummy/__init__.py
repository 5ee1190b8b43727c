"""Drop Dummy: a toy box of ragdolls and props, on the Bullet physics engine."""
