"""Challenges and daily deals: their cards, entrants and scores."""
