"""What those who manage a server can do."""
