"""Forces that Bullet does not work out by itself: fields, real air, and friction between two bodies."""
