"""A folder for each feature: its handlers beside its screens, which are pure."""
