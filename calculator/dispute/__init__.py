"""A hand before a referee: the verdict, what to ask, and the ruling."""
