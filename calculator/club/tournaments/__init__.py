"""A club's tournaments: who sits where in each round, and the standings."""
