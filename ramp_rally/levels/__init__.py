"""Reading, checking and writing course files."""
