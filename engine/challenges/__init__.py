"""Duplicate Hearts, played apart: the same deals for every entrant. All of it is pure."""
