"""The ledger's pages, its chart and its bill."""
