"""Clubs' score sheets: from a file's bytes to a finding for each row. See `docs/sheets.md`."""
