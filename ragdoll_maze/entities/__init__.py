"""One file for each thing in a maze. A new Tile here is a new character in maze files."""
