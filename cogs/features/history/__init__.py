"""Someone's finished games and challenges."""
