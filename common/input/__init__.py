"""The keyboard and the pointer, and the table of actions that keys are bound to."""
