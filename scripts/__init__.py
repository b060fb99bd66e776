"""Helpers for installing Hearts from a clone."""
