"""What is kept for the player between runs: settings, records and autosaves."""
