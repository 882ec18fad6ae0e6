"""Making a new table from an export: `checking.py` reads it, and `storing.py` writes it."""
