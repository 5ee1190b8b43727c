"""Reading, checking and writing maze files."""
