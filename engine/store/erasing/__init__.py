"""Erasing people and places."""
