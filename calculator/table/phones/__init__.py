"""The other end of a phone's outbox, and its news."""
