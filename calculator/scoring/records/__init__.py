"""Records as JSON coming in, and their outcomes as JSON or text going out."""
