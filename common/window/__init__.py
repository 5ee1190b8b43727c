"""The window: opening it, its quality and frame rate, and our patches to the engine."""
