"""Tournaments: rounds of tables. All is pure but `registry` and `director`."""
