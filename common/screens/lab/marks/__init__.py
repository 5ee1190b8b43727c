"""What the lab draws over the stage: arrows, trails, a grid and the instruments."""
