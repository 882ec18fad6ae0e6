"""A table in words."""
