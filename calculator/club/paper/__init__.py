"""Adding a checked sheet to a club's standings."""
