"""The levels of computer, and their matches on duplicate deals."""
