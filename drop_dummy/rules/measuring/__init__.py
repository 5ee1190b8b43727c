"""Measures the bodies for the lab: their motion and energy, their angles, and the forces on them."""
