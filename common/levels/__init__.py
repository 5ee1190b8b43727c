"""Levels as documents: finding, reading, changing and writing them, and saying where they are wrong."""
