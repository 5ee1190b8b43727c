"""One file for each thing in the arena. A new Body here is a new kind of table in scene files."""
