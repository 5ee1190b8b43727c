"""The level editor that the three games share. Each game's own part is in its editor/ folder."""
