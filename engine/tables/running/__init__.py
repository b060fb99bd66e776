"""Tables while the bot runs: their locks, timers and limits. The rest of the package is pure."""
