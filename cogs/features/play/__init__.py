"""Playing: the board, the panel and the scores."""
