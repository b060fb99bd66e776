"""A challenge's public message, its results, and Compare."""
