"""What a club's tables need of it: its keys, its members and its standings' sums."""
