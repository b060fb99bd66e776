"""The leaderboard, statistics and champions."""
