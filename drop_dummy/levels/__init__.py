"""Reading, checking and writing scene files."""
