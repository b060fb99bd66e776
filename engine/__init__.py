"""The game of Hearts, with no knowledge of Discord."""
