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
SET_ASIDE = phrase(
    "⚠️ This game of Hearts cannot go on, because part of my database is damaged. Whoever hosts me "
    "has been warned. Type `/hearts start` for a new game."
)
FORGOTTEN = phrase("Your data is erased in every server and chat.")
RESET = phrase("The standings are reset.")
DAILY_DEALT = phrase(
    "☀️ Everyone here gets these cards today. You have one try: fewest points wins."
)
DAILY_DEALT_IN_DM = phrase(
    "☀️ Everyone who plays by DM gets these cards today. You have one try: fewest points wins."
)
PANEL_ASLEEP = phrase("💤 This panel has stopped updating by itself. Tap **Refresh** to wake it.")
DMS_CLOSED = phrase(
    "📪 I cannot DM you, so your hand will be here only. That is all you need to play. "
    "To get DMs, allow them in this server's Privacy Settings, then type `/hearts preferences` "
    "and tap **DMs: try again**."
)
NEWCOMER = phrase("🎓 New to Hearts? Tap **Learn** for one short guided deal.")
DECLINED = phrase("You have turned the invitation down, and your seat is free for others.")
NOT_PINGED = phrase(
    "A seat is held for {names}, but I sent no ping: they have invitations switched off, or there "
    "have been many lately."
)
LOCKED = phrase("🔒 The table is locked: only those invited can join.")
UNLOCKED = phrase("🔓 The table is open: anyone here can take a computer's seat.")
REMINDER = phrase("⏰ A reminder: half your time for this turn has gone.")
TOURNAMENT_STARTED = phrase("The tournament has started, and runs by itself from here.")
TOURNAMENT_CANCELLED = phrase("The tournament is cancelled.")
REMOVED = phrase("{who} is removed.")
SERVER_LANGUAGE = phrase(
    "Boards and other public messages here are now in {language}. Each person's private ones stay "
    "in their own language."
)
SERVER_LANGUAGE_NOW = phrase(
    "Boards and other public messages here are in {language}. To change that, give "
    "`/hearts-admin language` a language."
)
NO_FILES = phrase("I cannot attach files here. Ask a moderator to allow me **Attach Files**.")
