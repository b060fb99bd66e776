"""The real bot in a simulated Discord, shown in a browser by SimCord's Preview.

The Preview is built for inspecting one channel of a bot that stands still, so this drives its
clock and reaches into a few of its private parts. That is why SimCord is pinned to one version.
"""
