"""The HUD, the game's own menu pages, and what turns input into commands."""
