"""Train the computer players' networks by self-play: `python -m training --help`."""
