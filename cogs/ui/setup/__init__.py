"""The choices that set a game up, as words, selects and parts of buttons."""
