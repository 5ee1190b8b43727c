"""The shapes that a maze is built of in each world. A world file names its `style`, and gives the colours."""
