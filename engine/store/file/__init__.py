"""The SQLite file: opening, migrating, committing and copying it."""
