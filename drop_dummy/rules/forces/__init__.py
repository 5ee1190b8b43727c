"""Forces that Bullet does not work out by itself: fields, real air, and a pair's friction and bounce."""
