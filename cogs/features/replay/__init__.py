"""Stepping through a finished game."""
