"""What every feature draws with. Pure: a message is plain data."""
