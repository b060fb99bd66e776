"""Tournaments: their message, their threads and their buttons."""
