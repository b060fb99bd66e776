"""Kicks, bars, and the log of moderators' acts."""
