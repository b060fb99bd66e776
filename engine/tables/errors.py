"""Why a request was not carried out. The screens put these into words."""

from enum import Enum, auto
from typing import TypedDict, Unpack

from engine.rules.legality import Objection


class Refusal(Enum):
    NO_SUCH_TABLE = auto()
    SET_ASIDE = auto()
    FINISHED = auto()
    NOT_DEALT = auto()
    ALREADY_DEALT = auto()
    FULL = auto()
    NOT_SEATED = auto()
    NOT_SEATED_BUT_ROOM = auto()
    ALREADY_SEATED = auto()
    PERSON_LIMIT = auto()
    SERVER_LIMIT = auto()
    BOT_FULL = auto()
    TOO_SMALL = auto()
    PARTNERS_SIZE = auto()
    HOST_DEALS = auto()
    HOST_CONFIGURES = auto()
    HAS_LEFT = auto()
    OLD_TURN = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_PASSED = auto()
    NOT_HELD = auto()
    THREE_CHOSEN = auto()
    NOT_THREE = auto()
    ILLEGAL_CARD = auto()
    DOUBLE_TAP = auto()
    NO_UNDO = auto()
    OLD_UNDO = auto()
    LOCKED_BY_UNDO = auto()
    NOBODY_TO_HURRY = auto()
    NO_SUCH_PUZZLE = auto()
    PUZZLE_ANSWERED = auto()
    VOTE_OVER = auto()
    PAUSE_OVER = auto()
    DAILY_PLAYED = auto()
    PRIVATE = auto()
    SEATS_HELD = auto()
    BARRED = auto()
    HOST_INVITES = auto()
    HOST_REMOVES = auto()
    NO_SEAT_TO_HOLD = auto()
    SIDE_FULL = auto()
    NO_SUCH_SIDE = auto()
    SHUT_FOR_THIS_DEAL = auto()
    NOT_INVITED = auto()
    NOT_YOUR_REMATCH = auto()
    FOUNDERS_LOCK = auto()
    ONLY_SLOW_PAUSES = auto()
    TOURNAMENT_GAME = auto()
    NO_SUCH_TOURNAMENT = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_STARTED = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_TOO_SMALL = auto()
    TOURNAMENT_HERE = auto()
    TOURNAMENT_LIMIT = auto()
    NO_ROUND_LEFT = auto()
    NOT_ENTERED = auto()
    NOTHING_TO_MISS = auto()
    REMOVED_FROM_TOURNAMENT = auto()
    NO_SUCH_CHALLENGE = auto()
    CHALLENGE_CLOSED = auto()
    CHALLENGE_TRIED = auto()
    CHALLENGE_FULL = auto()
    CHALLENGE_LIMIT = auto()
    OPENER_LIMIT = auto()
    CHALLENGE_IN_DM = auto()
    CHALLENGE_ELSEWHERE = auto()
    NOT_IN_DUEL = auto()
    DUEL_WITH_SELF = auto()
    RIVAL_GONE = auto()
    NOT_OPENER = auto()
    NOTHING_TO_COMPARE = auto()
    NO_DEAL_IN_COMMON = auto()
    RECORD_TOO_SOON = auto()
    REMOVED_FROM_CHALLENGE = auto()

    JUST_OPENED = auto()
    NOT_A_TEXT_CHANNEL = auto()
    CALLED_LATELY = auto()
    NOBODY_LISTENS = auto()
    NOBODY_TO_CALL = auto()
    NO_ROOM_TO_CALL = auto()
    ALREADY_CALLED = auto()
    CALLS_NEED_BOT = auto()
    BARRED_HERE = auto()
    GUEST_BARRED = auto()
    NOT_SERVER_MODERATOR = auto()
    CANNOT_KICK = auto()
    CANNOT_BAR_MANAGER = auto()
    BAD_TIME = auto()
    BAD_ZONE = auto()
    SCHEDULE_INCOMPLETE = auto()
    OLD_SCHEDULE = auto()
    ROLE_HAS_POWER = auto()
    ROLE_NOT_GIVEN_BY_HAND = auto()
    ROLE_ABOVE_MANAGER = auto()
    ROLE_ABOVE_BOT = auto()
    ROLE_NEEDS_PERMISSION = auto()
    ROLE_GONE = auto()
    ROLE_REFUSED = auto()
    BAD_PERIOD = auto()
    EXPORTED_LATELY = auto()
    CHECKED_LATELY = auto()

    NOT_SAVED = auto()
    DAMAGED = auto()
    ERASING_UNFINISHED = auto()
    TOO_FAST = auto()
    RESTARTING = auto()
    AUTOMOD = auto()
    UNDELIVERED = auto()
    CRASHED = auto()
    UNKNOWN_BUTTON = auto()
    UNKNOWN_COMMAND = auto()
    NOT_MANAGER = auto()
    NOT_MODERATOR = auto()
    TOURNAMENT_NEEDS_MODERATOR = auto()
    NO_GAME = auto()
    NO_SEAT = auto()
    NO_SEAT_BUT_ROOM = auto()
    ALREADY_LEFT = auto()
    NOT_ALONE = auto()
    REMATCH_IN_DM = auto()
    NO_HINTS = auto()
    HINT_OUT_OF_TURN = auto()
    REVIEW_OF_OTHERS = auto()
    REVIEW_TOO_SOON = auto()
    REVIEWS_BUSY = auto()
    REPLAY_TOO_SOON = auto()
    SHARE_TOO_SOON = auto()
    SHARE_AFTER_RESET = auto()
    ALREADY_SHARED = auto()
    INVITED_A_BOT = auto()
    CANNOT_SEE = auto()
    NOT_ORGANISER = auto()
    NOT_AN_ENTRANT = auto()
    CANNOT_ANNOUNCE = auto()
    TOURNAMENT_NEEDS_BOT = auto()
    SLOW_NEEDS_BOT = auto()
    ADMIN_NEEDS_BOT = auto()
    FORCED_PRIVATE = auto()
    NO_GUESTS_IN_DM = auto()
    NO_OTHERS_IN_DM = auto()
    OLD_CANCEL = auto()
    OLD_REMOVAL = auto()
    OLD_LEAVE = auto()
    OLD_DROP = auto()
    OLD_END = auto()
    OLD_LIST = auto()
    OLD_FORGET = auto()
    OLD_RESET = auto()
    CANNOT_START = auto()
    CANNOT_POST = auto()
    NOT_IN_SERVER = auto()
    NOT_IN_THREAD = auto()
    THREAD_LOCKED = auto()
    POSTS_REFUSED = auto()


class Facts(TypedDict, total=False):
    """What the words of a refusal may need."""

    limit: int
    people: int
    seconds: int
    until: float
    channel_id: int
    who: str  # a mention, or a role's name
    options: str  # of a command
    invite: str  # the link that adds the bot to a server
    missing: tuple[str, ...]  # permissions, by their English names
    objection: Objection


class RefusalError(Exception):
    """Nothing was changed."""

    def __init__(self, reason: Refusal, **facts: Unpack[Facts]) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts


class NoSuchTableError(RefusalError):
    def __init__(self, reason: Refusal = Refusal.NO_SUCH_TABLE) -> None:
        super().__init__(reason)


class NoSuchChallengeError(RefusalError):
    def __init__(self) -> None:
        super().__init__(Refusal.NO_SUCH_CHALLENGE)


class StorageError(RefusalError):
    """The database is full, locked or failing."""

    def __init__(self, reason: Refusal = Refusal.NOT_SAVED) -> None:
        super().__init__(reason)


class DamagedError(StorageError):
    """Part of the database file cannot be read, and trying again will not help."""

    def __init__(self) -> None:
        super().__init__(Refusal.DAMAGED)
