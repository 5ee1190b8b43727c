"""The keyboard, the pointer and the gamepad, and the table of actions that they are bound to."""
