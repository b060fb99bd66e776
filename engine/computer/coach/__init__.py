"""Hints and reviews, with their reasons as typed values."""
