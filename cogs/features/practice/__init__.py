"""Positions to practise on, and the page on how someone plays."""
