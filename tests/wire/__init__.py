"""The real `hearts run` against a local Discord server, for what a simulator hides."""
