"""What lets a thing remember, and change the game: the same classes and hooks in all three games."""
