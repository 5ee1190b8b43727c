"""Links. PyBullet has no rope, spring or motor for rigid bodies, so their forces are worked out here."""
