"""An evening at a table: its pages and its storage. Its rules are in `calculator/ledger/`."""
