"""Corrections to Bullet's results, in the cases where they disagree with the textbook."""
