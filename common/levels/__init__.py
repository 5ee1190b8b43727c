"""Level files: finding them, reading them, and saying where they are wrong."""
