"""Leaving, pausing and ending a game early."""
