"""A dispute at a table."""
