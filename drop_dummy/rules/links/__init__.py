"""The links in the arena: where their ends are, adding and removing them, and moving what they join."""
