"""Tables: one evening's ledger, shared by every phone at it."""
