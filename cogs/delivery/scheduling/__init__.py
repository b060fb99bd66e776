"""What goes first, and how fast."""
