"""The kit that the three games share. It imports no game."""

VERSION = "0.7.0"
