"""A person's preferences, and erasing their data."""
