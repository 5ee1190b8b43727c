"""Hands a game's controls to a pupil's function, which runs in a process of its own."""
