"""Entering a hand, or agreed figures."""
