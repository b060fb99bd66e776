"""Challenges: the same deals for every entrant, played apart."""
