"""What a server sets up for itself."""
