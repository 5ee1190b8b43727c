"""Makes holes from a seed, for Endless and Today's round, and has the solver prove each of them."""
