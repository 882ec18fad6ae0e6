"""Opening a table, and its players, rules and links."""
