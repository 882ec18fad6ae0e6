"""What a table does differently in a club. The club's own pages are in `calculator/club/`."""
