"""Time the migration, start-up and the screens that search a long history of games."""
