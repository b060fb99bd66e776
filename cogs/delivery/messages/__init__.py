"""Answers, and messages that are kept current."""
