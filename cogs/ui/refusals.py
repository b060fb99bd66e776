"""Every refusal in words. Each says what to do next, and that advice works."""

from cogs.ui.faces import label
from cogs.ui.markup import relative_time
from cogs.words import Words, phrase, phrases
from engine.rules.legality import MOST_CARDS_SUGGESTED, Limit, Objection
from engine.tables import Refusal
from engine.tables.errors import RefusalError

SET_ASIDE = phrase(
    "⚠️ This game of Hearts cannot go on, because part of my database is damaged. Whoever hosts me "
    "has been warned. Type `/hearts start` for a new game."
)
NOT_IN_THREAD = phrase(
    "I have not been added to this private thread, so I cannot keep the board up to date. "
    "To add me, send a message here that mentions me: type @ and pick my name."
)
_REFUSALS = {
    Refusal.NO_SUCH_TABLE: phrase(
        "That table is no longer open. Type `/hearts start` for a new game."
    ),
    Refusal.SET_ASIDE: phrase(
        "That table is no longer open: its saved game is damaged, and whoever hosts me has been "
        "warned. Type `/hearts start` for a new game."
    ),
    Refusal.FINISHED: phrase("This game has finished. Type `/hearts start` for a new one."),
    Refusal.NOT_DEALT: phrase("The cards have not been dealt yet."),
    Refusal.ALREADY_DEALT: phrase("The cards have already been dealt."),
    Refusal.FULL: phrase("This table is full. Type `/hearts start` to open another."),
    Refusal.NOT_SEATED: phrase("This is not your table. Type `/hearts start` to open one."),
    Refusal.NOT_SEATED_BUT_ROOM: phrase(
        "This is not your table. Tap **Join** on its board in <#{channel_id}>."
    ),
    Refusal.ALREADY_SEATED: phrase(
        "You already have a seat in this channel. `/hearts hand` shows it, and `/hearts leave` "
        "gives it up."
    ),
    Refusal.PERSON_LIMIT: phrase(
        "You have seats at {limit} tables, which is the limit. Finish or `/hearts end` one, such "
        "as the oldest in <#{channel_id}>."
    ),
    Refusal.SERVER_LIMIT: phrase(
        "This server has {limit} open tables, which is the limit. Join one, or try again when a "
        "game has finished."
    ),
    Refusal.BOT_FULL: phrase(
        "I am running as many games as I can, so I cannot start another. Try again in a minute."
    ),
    Refusal.TOO_SMALL: phrase(
        "{people} people have joined or are invited: choose a table that seats them."
    ),
    Refusal.PARTNERS_SIZE: phrase(
        "Partners needs 4 or 6 players. Choose one of those, or turn Partners off."
    ),
    Refusal.HAS_LEFT: phrase("You have left this table. Tap **I'm back** to take your seat again."),
    Refusal.OLD_TURN: phrase("That button was from an earlier turn. This is your hand now."),
    Refusal.NOT_YOUR_TURN: phrase("It is not your turn."),
    Refusal.ALREADY_PASSED: phrase("You have already passed."),
    Refusal.NOT_HELD: phrase("That card is not in your hand."),
    Refusal.THREE_CHOSEN: phrase("You have three already: tap one of them to put it back."),
    Refusal.NOT_THREE: phrase("A pass is three different cards."),
    Refusal.DOUBLE_TAP: phrase("That looked like a double tap, so only one card was played."),
    Refusal.PAUSE_OVER: phrase("That request to pause is over. The game goes on."),
    Refusal.VOTE_OVER: phrase(
        "That button is out of date: that request to end the game is over. The game goes on."
    ),
    Refusal.DAILY_PLAYED: phrase("You have had today's deal. A new one comes at midnight UTC."),
    Refusal.PRIVATE: phrase(
        "This table is private. Ask its players to let you in, or type `/hearts start`."
    ),
    Refusal.SEATS_HELD: phrase(
        "The free seats are held for people who were invited. Type `/hearts start` to open another "
        "table."
    ),
    Refusal.BARRED: phrase("You were removed from this table. Type `/hearts start` to open one."),
    Refusal.HOST_REMOVES: phrase("Only the host can remove someone else, or invite them back."),
    Refusal.NO_SEAT_TO_HOLD: phrase(
        "There are not enough free seats. Invite fewer, or choose a larger table in **Options**."
    ),
    Refusal.SIDE_FULL: phrase(
        "That side is already full, or its place is held for someone invited."
    ),
    Refusal.NO_SUCH_SIDE: phrase("That button is out of date: this table has no such side."),
    Refusal.SHUT_FOR_THIS_DEAL: phrase(
        "A player has just gone for good, so nobody can join until the next deal."
    ),
    Refusal.NOT_INVITED: phrase(
        "That invitation is for someone else. Type `/hearts start` to open a table."
    ),
    Refusal.NOT_YOUR_REMATCH: phrase(
        "A rematch is for those who played. Type `/hearts start` to open a table."
    ),
    Refusal.FOUNDERS_LOCK: phrase("Only a player who was dealt in can lock or unlock this table."),
    Refusal.ONLY_SLOW_PAUSES: phrase("Only a slow game between people can be paused."),
    Refusal.TOURNAMENT_GAME: phrase(
        "A tournament game is played to its end. `/hearts leave` hands your seat to a computer."
    ),
    Refusal.NO_SUCH_TOURNAMENT: phrase(
        "That tournament is no longer kept. `/hearts champions` lists the winners."
    ),
    Refusal.TOURNAMENT_OVER: phrase("This tournament is over. `/hearts tournament` opens another."),
    Refusal.TOURNAMENT_STARTED: phrase("This tournament has already started."),
    Refusal.TOURNAMENT_FULL: phrase("This tournament has {limit} players, which is the limit."),
    Refusal.TOURNAMENT_TOO_SMALL: phrase(
        "A tournament takes at least {limit} players, and this one has {people}. "
        "Anyone who wants to play, you included, taps **Join**."
    ),
    Refusal.TOURNAMENT_HERE: phrase(
        "This channel already has a tournament. Join that one, or use another channel."
    ),
    Refusal.TOURNAMENT_LIMIT: phrase(
        "This server has {limit} tournaments open, which is the limit. Join one of them."
    ),
    Refusal.NO_ROUND_LEFT: phrase("The last round has begun, so it is too late to join."),
    Refusal.NOT_ENTERED: phrase("You are not in this tournament's next round."),
    Refusal.NOTHING_TO_MISS: phrase("No round is left to withdraw from."),
    Refusal.REMOVED_FROM_TOURNAMENT: phrase("You were removed from this tournament."),
    Refusal.NO_SUCH_CHALLENGE: phrase(
        "That challenge is no longer kept. `/hearts challenge` opens another."
    ),
    Refusal.CHALLENGE_CLOSED: phrase(
        "This challenge has closed. `/hearts challenge` opens another."
    ),
    Refusal.CHALLENGE_TRIED: phrase(
        "You have had your one try at this challenge. `/hearts challenge` opens another."
    ),
    Refusal.CHALLENGE_FULL: phrase(
        "This challenge has {limit} entrants, which is the limit. `/hearts challenge` opens "
        "another."
    ),
    Refusal.CHALLENGE_LIMIT: phrase(
        "{limit} challenges are open here, which is the limit. Play one of those, or try again "
        "when one has closed."
    ),
    Refusal.OPENER_LIMIT: phrase(
        "You have {limit} challenges open here, which is the limit. Wait for one to close, or tap "
        "its **Results** and then **Close early**."
    ),
    Refusal.CHALLENGE_IN_DM: phrase(
        "Nobody else can see this DM. Open a challenge in a server or a group chat, or type "
        "`/hearts daily` here."
    ),
    Refusal.CHALLENGE_ELSEWHERE: phrase(
        "To enter this challenge, tap **Play** in <#{channel_id}>."
    ),
    Refusal.NOT_IN_DUEL: phrase(
        "This duel is for its two players. `/hearts challenge` opens one of your own."
    ),
    Refusal.DUEL_WITH_SELF: phrase(
        "A duel takes someone else. Leave `invite` out to open a challenge for everyone."
    ),
    Refusal.RIVAL_GONE: phrase("Your rival has gone. `/hearts challenge` opens another."),
    Refusal.NOT_OPENER: phrase(
        "Only whoever opened it, or someone with **Manage Messages** in its channel, can do that."
    ),
    Refusal.NOTHING_TO_COMPARE: phrase(
        "There is nothing to compare: that takes a deal that you and someone else, or par, have "
        "both finished."
    ),
    Refusal.NO_DEAL_IN_COMMON: phrase(
        "I have no play of theirs to set beside yours. Choose someone who has finished a deal that "
        "you have."
    ),
    Refusal.RECORD_TOO_SOON: phrase(
        "Others can still play these cards, so the record waits for the close."
    ),
    Refusal.NOT_SAVED: phrase(
        "I could not save that, so it did not happen and nothing is lost. Try again in a moment. "
        "If it keeps happening, tell whoever hosts me that my disk is full or locked."
    ),
    Refusal.DAMAGED: phrase(
        "I cannot do that, because part of my database is damaged. Tell whoever hosts me: my log "
        "says how to mend it."
    ),
    Refusal.ERASING_UNFINISHED: phrase(
        "I have started erasing, but my disk is full or locked. I will finish by myself once it "
        "is mended."
    ),
    Refusal.TOO_FAST: phrase(
        "That is more clicks than I can take. Wait a few seconds and try again."
    ),
    Refusal.RESTARTING: phrase("I am restarting. Your game is safe: try again in a moment."),
    Refusal.AUTOMOD: phrase("This server's AutoMod blocked my answer, perhaps for a name in it."),
    Refusal.UNDELIVERED: phrase(
        "Discord would not take my answer. Nothing is lost: please try again."
    ),
    Refusal.CRASHED: phrase(
        "Something went wrong on my side. Your game is safe: `/hearts hand` brings it back."
    ),
    Refusal.UNKNOWN_BUTTON: phrase("That button no longer works. `/hearts hand` shows your cards."),
    Refusal.UNKNOWN_COMMAND: phrase("That command has changed. Restart Discord and type it again."),
    Refusal.NOT_MANAGER: phrase("That takes the **Manage Server** permission."),
    Refusal.NOT_MODERATOR: phrase(
        "Only its players, or someone with **Manage Messages**, can end a game."
    ),
    Refusal.TOURNAMENT_NEEDS_MODERATOR: phrase(
        "A tournament game is played to its end, unless someone with **Manage Messages** ends it."
    ),
    Refusal.NO_GAME: phrase("There is no game in this channel. `/hearts start` opens one."),
    Refusal.NO_SEAT: phrase(
        "You have no seat in this channel. Type `/hearts start` to open a table."
    ),
    Refusal.NO_SEAT_BUT_ROOM: phrase(
        "You have no seat in this channel. Tap **Join** on a table, or type `/hearts start`."
    ),
    Refusal.ALREADY_LEFT: phrase(
        "You have already left this game. `/hearts hand` takes your seat back."
    ),
    Refusal.NOT_ALONE: phrase("Someone has joined that game. `/hearts leave` leaves it."),
    Refusal.REMATCH_IN_DM: phrase("Tap **Rematch** on the board in <#{channel_id}>."),
    Refusal.NO_HINTS: phrase("Hints are for games that you start alone against computers."),
    Refusal.HINT_OUT_OF_TURN: phrase("Hints come when it is your turn."),
    Refusal.REVIEW_OF_OTHERS: phrase(
        "A review is private to each player, and you were not in this game."
    ),
    Refusal.REVIEW_TOO_SOON: phrase("A review comes when the game has been played to its end."),
    Refusal.REVIEWS_BUSY: phrase("I have many reviews to do. Ask again in a few minutes."),
    Refusal.REPLAY_TOO_SOON: phrase("A replay comes when the game has been played to its end."),
    Refusal.SHARE_TOO_SOON: phrase("Only a finished daily deal can be shared."),
    Refusal.SHARE_AFTER_RESET: phrase(
        "This server's standings were reset after you played, so your score is not listed. "
        "There is nothing to share."
    ),
    Refusal.ALREADY_SHARED: phrase("You have already shared this result."),
    Refusal.INVITED_A_BOT: phrase("Bots cannot be invited. My computers fill any empty seats."),
    Refusal.CANNOT_SEE: phrase("{who} cannot see this channel, and so cannot be invited here."),
    Refusal.NOT_ORGANISER: phrase(
        "Only its organiser, or someone with **Manage Messages**, can do that."
    ),
    Refusal.NOT_AN_ENTRANT: phrase("{who} is not in this tournament."),
    Refusal.CANNOT_ANNOUNCE: phrase(
        "I need **View Channel** and **Send Messages** in <#{channel_id}>. Allow them, or choose "
        "another channel."
    ),
    Refusal.TOURNAMENT_NEEDS_BOT: phrase(
        "A tournament needs a server that I am a member of, so that I can call its players. "
        "Someone with **Manage Server** can add me with this link: <{invite}>"
    ),
    Refusal.SLOW_NEEDS_BOT: phrase(
        "A slow game needs a server that I am a member of, so that I can tell you when it is your "
        "turn. Choose another speed, or add me to a server with this link: <{invite}>"
    ),
    Refusal.ADMIN_NEEDS_BOT: phrase(
        "That command needs a server that I am a member of. "
        "Someone with **Manage Server** can add me with this link: <{invite}>"
    ),
    Refusal.FORCED_PRIVATE: phrase(
        "This server shows my answers to you alone, so nobody could see your table. Play in a "
        "group chat, or ask a moderator to allow you **Use External Apps** and **Send Messages**, "
        "or to add me with this link: <{invite}>"
    ),
    Refusal.NO_GUESTS_IN_DM: phrase(
        "Nobody else can see this DM. To play with friends, type `/hearts start` in a server or a "
        "group chat."
    ),
    Refusal.NO_OTHERS_IN_DM: phrase(
        "You play alone in this DM. `/hearts stats` shows your own record."
    ),
    Refusal.OLD_CANCEL: phrase(
        "That button is out of date: a new round has begun. "
        "Tap **Manage** if you still want to call it off."
    ),
    Refusal.OLD_REMOVAL: phrase(
        "That button is out of date: their games have changed since. "
        "Type `/hearts-admin remove` if you still want to remove them."
    ),
    Refusal.OLD_LEAVE: phrase(
        "That button is out of date: the cards have been dealt. "
        "To give up your seat, type `/hearts leave`."
    ),
    Refusal.OLD_DROP: phrase(
        "That button is out of date: that game has moved on. "
        "`/hearts hand` shows it, and `/hearts end` ends it."
    ),
    Refusal.OLD_END: phrase(
        "That button is out of date: the game has moved on to a new deal. "
        "Type `/hearts end` if you still want to end it."
    ),
    Refusal.OLD_LIST: phrase(
        "That button is out of date: the tables here have changed. "
        "Type `/hearts end` if you still want to end one."
    ),
    Refusal.OLD_FORGET: phrase(
        "That button is out of date: you have joined a game since. "
        "Type `/hearts forget` if you still want your data erased."
    ),
    Refusal.OLD_RESET: phrase(
        "That button is out of date: a game has finished since. "
        "Type `/hearts-admin reset` if you still want to erase them."
    ),
    Refusal.REMOVED_FROM_CHALLENGE: phrase(
        "A moderator took you out of this challenge. The deals that you finished still count."
    ),
    Refusal.NO_UNDO: phrase("Moves can be taken back only in a game that nobody else has joined."),
    Refusal.OLD_UNDO: phrase("That button is out of date, so nothing was taken back."),
    Refusal.LOCKED_BY_UNDO: phrase("This table stays locked, because a move was taken back."),
    Refusal.NOBODY_TO_HURRY: phrase("Nobody is keeping you waiting, or they have a clock already."),
    Refusal.NO_SUCH_PUZZLE: phrase("That position is gone. Type `/hearts practice` for another."),
    Refusal.PUZZLE_ANSWERED: phrase("You have answered that position, and your first card counts."),
    Refusal.JUST_OPENED: phrase("You tapped that a moment ago, so I did not open another."),
    Refusal.NOT_A_TEXT_CHANNEL: phrase(
        "That needs a text channel that still exists, and not a thread. Name one with `channel`."
    ),
    Refusal.CALLED_LATELY: phrase(
        "Players were called here not long ago. You can call them {until}, or invite friends by "
        "name now."
    ),
    Refusal.NOBODY_LISTENS: phrase(
        "Nobody else here has asked to hear of games. They can ask on the menu, which "
        "`/hearts menu` posts. For now, invite friends by name."
    ),
    Refusal.NOBODY_TO_CALL: phrase(
        "Those who asked to hear of games cannot be called again just yet. Invite friends by name "
        "instead."
    ),
    Refusal.NO_ROOM_TO_CALL: phrase("Players can be called only to a public table with room."),
    Refusal.ALREADY_CALLED: phrase("Players have already been called to this table."),
    Refusal.CALLS_NEED_BOT: phrase(
        "I can call players only in a server that has added me. Someone with **Manage Server** "
        "can do that with this link: <{invite}>"
    ),
    Refusal.BARRED_HERE: phrase(
        "A moderator is keeping you out of Hearts in this server. That ends {until}."
    ),
    Refusal.GUEST_BARRED: phrase("{who} cannot play Hearts in this server just now."),
    Refusal.NOT_SERVER_MODERATOR: phrase(
        "That takes **Manage Messages** across the whole server, from one of your roles."
    ),
    Refusal.CANNOT_KICK: phrase("Choose a person other than yourself."),
    Refusal.CANNOT_BAR_MANAGER: phrase(
        "{who} has **Manage Server**, and so cannot be kept out. Leave out `days` to take them "
        "out of their open games."
    ),
    Refusal.BAD_TIME: phrase("I could not read that time. Write it like `19:30` or `7:30 pm`."),
    Refusal.BAD_ZONE: phrase(
        "I do not know that time zone. Type your country in English, and pick from the "
        "list: `Europe/Berlin`, for example."
    ),
    Refusal.SCHEDULE_INCOMPLETE: phrase("Nothing was set. Type the command again with {options}."),
    Refusal.OLD_SCHEDULE: phrase(
        "That schedule has changed since. Type `/hearts-admin schedule` to see it as it is now."
    ),
    Refusal.ROLE_HAS_POWER: phrase(
        "{who} has permissions of its own, in the server or in a channel, and winning a game must "
        "not grant any. Choose a role with none."
    ),
    Refusal.ROLE_NOT_GIVEN_BY_HAND: phrase(
        "That role cannot be given to anyone. Make a new one, with no permissions."
    ),
    Refusal.ROLE_ABOVE_MANAGER: phrase(
        "You could not give {who} yourself: that takes **Manage Roles**, and a role above it."
    ),
    Refusal.ROLE_ABOVE_BOT: phrase(
        "I can give only roles below my own. In Server Settings → Roles, drag mine above {who}."
    ),
    Refusal.ROLE_NEEDS_PERMISSION: phrase(
        "I need **Manage Roles** to give {who}. Allow it for my role, or use this link: <{invite}>"
    ),
    Refusal.ROLE_GONE: phrase("The role has been deleted. Give `/hearts-admin champions` another."),
    Refusal.ROLE_REFUSED: phrase(
        "Discord refused. If this server asks its moderators for two-factor login, whoever hosts "
        "me needs it too."
    ),
    Refusal.BAD_PERIOD: phrase("Write a month like `2026-12`, or a week like `2026-W52`."),
    Refusal.EXPORTED_LATELY: phrase("There have been many exports here lately. Try again {until}."),
    Refusal.CHECKED_LATELY: phrase("There has been a check lately. Try again {until}."),
    Refusal.CANNOT_START: phrase(
        "I need **{missing}** in this channel to run a game. Ask a moderator to allow it, or try "
        "another channel."
    ),
    Refusal.CANNOT_POST: phrase(
        "I need **{missing}** in this channel to post boards and nudges. "
        "Ask a moderator to allow it."
    ),
    Refusal.NOT_IN_SERVER: phrase(
        "This server has my commands, but I have not been added to it, so I cannot post here. "
        "Ask someone with **Manage Server** to add me with this link: <{invite}>"
    ),
    Refusal.NOT_IN_THREAD: NOT_IN_THREAD,
    Refusal.THREAD_LOCKED: phrase(
        "This thread is locked, so I cannot post boards and nudges. Ask a moderator to unlock it."
    ),
    Refusal.POSTS_REFUSED: phrase(
        "Discord is refusing my posts here, so the board may be out of date for a while."
    ),
}
_WAITS = {
    Refusal.HOST_DEALS: phrases(
        "Only the host can deal just now. Anyone seated can in {n} second.",
        "Only the host can deal just now. Anyone seated can in {n} seconds.",
    ),
    Refusal.HOST_CONFIGURES: phrases(
        "Only the host can change the game just now. Anyone seated can in {n} second.",
        "Only the host can change the game just now. Anyone seated can in {n} seconds.",
    ),
    Refusal.HOST_INVITES: phrases(
        "Only the host can invite just now. Anyone seated can in {n} second.",
        "Only the host can invite just now. Anyone seated can in {n} seconds.",
    ),
}
_LIMITS = {
    Limit.NOT_HELD: phrase("That card is not in your hand: play {cards}."),
    Limit.FOLLOW_SUIT: phrase("{Suit} were led and you have one: play {cards}."),
    Limit.FIRST_TRICK: phrase(
        "Hearts and any spade that scores are barred from the first trick: play {cards}."
    ),
    Limit.OPENING: phrase("The lowest of the {suit} opens the deal: play {cards}."),
    Limit.JOKER_LEAD: phrase("A joker cannot be led: play {cards}."),
    Limit.UNBROKEN_HEARTS: phrase("Hearts cannot be led until one has been played: play {cards}."),
}


def refusal(say: Words, error: RefusalError) -> str:
    facts = error.facts
    if "objection" in facts:
        return _illegal_card(say, facts["objection"])
    if "seconds" in facts:
        return say.plural(*_WAITS[error.reason], facts["seconds"])
    slots: dict[str, object] = dict(facts)
    if "limit" in facts:
        slots["limit"] = say.count(facts["limit"])
    if "until" in facts:
        slots["until"] = relative_time(facts["until"])
    if "missing" in facts:
        slots["missing"] = say.listing(map(say, facts["missing"]))
    return say(_REFUSALS[error.reason], **slots)


def warning(say: Words, error: RefusalError) -> str:
    """Word a refusal as a note on a panel."""
    return f"⚠️ {refusal(say, error)}"


def _illegal_card(say: Words, objection: Objection) -> str:
    faces = list(dict.fromkeys(label(say, card) for card in objection.legal))
    if len(faces) > MOST_CARDS_SUGGESTED:
        faces = [say("another card, such as {card}", card=faces[0])]
    suit = say.suit(objection.legal[0].suit)
    return say(_LIMITS[objection.limit], cards=say.either(faces), suit=suit, Suit=suit.capitalize())
