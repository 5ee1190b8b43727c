"""What can be on show: a game, and the lab, a bot or a fault on top of it."""
