"""The classroom lab without its picture: time controls, measurements and lessons."""
