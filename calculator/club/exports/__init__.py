"""A whole club as one file, and a new club from such a file."""
