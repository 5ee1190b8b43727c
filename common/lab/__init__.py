"""The classroom lab without its picture: time controls and measurements."""
