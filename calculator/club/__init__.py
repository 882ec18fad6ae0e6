"""A club: its tables tonight, its members and their standings."""
