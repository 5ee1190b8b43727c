"""Slow work in a second process, where it takes no time from the frames. A thread would."""
