"""What a server has happen by itself, every week or every day."""
