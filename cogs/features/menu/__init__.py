"""The message that is made to be pinned, and help."""
