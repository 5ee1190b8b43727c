"""Levels that are written in TOML: parsing them, naming their mistakes, and changing them."""
