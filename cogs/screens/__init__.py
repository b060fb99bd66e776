"""Pure functions from a view of the game to a message, as plain data."""
