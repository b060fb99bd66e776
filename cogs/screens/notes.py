"""Short answers to a command or a click, for the flows to give to `say`."""

from cogs.words import phrase

CANCELLED = phrase("Nothing was changed.")
DROPPED = phrase("The unfinished game is dropped.")
TOOK_OVER = phrase("You have taken over from a computer. This game is unrated for you.")
LEFT_LOBBY = phrase("You have left the table.")
LEFT_AND_ENDED = phrase("You have left. The others had agreed to end the game, so it is over.")
LEFT_AND_PAUSED = phrase(
    "You have left. The game is paused, and `/hearts hand` brings you back. "
    "Anyone still gone at the end of a game finishes last."
)
LEFT_GAME = phrase(
    "You have left. A computer is minding your seat, and `/hearts hand` brings you back. "
    "Anyone still gone at the end of a game finishes last."
)
ENDED = phrase("Table {table} is ended, with no winner and nothing counted.")
FORGOTTEN = phrase("Your data is erased in every server.")
RESET = phrase("The standings are reset.")
DAILY_DEALT = phrase(
    "☀️ Everyone here gets these cards today. You have one try: fewest points wins."
)
PANEL_ASLEEP = phrase("💤 This panel has stopped updating by itself. Tap **Refresh** to wake it.")
DMS_CLOSED = phrase(
    "📪 I cannot DM you, so your hand will be here only. That is all you need to play. "
    "To get DMs, allow them in this server's Privacy Settings, then type `/hearts preferences` "
    "and tap **DMs: try again**."
)
NEWCOMER = phrase("🎓 New to Hearts? Tap **Learn** for one short guided deal.")
NO_FILES = phrase("I cannot attach files here. Ask a moderator to allow me **Attach Files**.")
