"""A race for two players, in a split screen. rules.py and barging.py need no window."""
