"""Requests, and what their failures mean."""
