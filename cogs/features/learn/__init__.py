"""The rules in words, and the guided deal."""
