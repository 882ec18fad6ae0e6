"""The one way that a table changes, and reading what it holds."""
