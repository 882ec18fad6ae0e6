"""Nights on paper: a checked sheet, or a night's totals, added to a club's standings."""
