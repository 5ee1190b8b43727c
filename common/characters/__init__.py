"""Faces and hats for the ragdolls. Each fits a round head of radius 1 at the origin, which faces +z."""
