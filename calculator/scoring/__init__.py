"""Settling one hand: its form, the house rules, links and wording. Nothing here is stored."""
