"""Telling people of their turns, and of what else concerns them."""
