"""Processes that draw and think for `hearts run`, which leaves its own interpreter to clicks."""
