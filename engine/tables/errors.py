"""Why a request at a table was not carried out. The screens put these into words."""

from enum import Enum, auto


class Refusal(Enum):
    """Each names the facts that come with it."""

    NO_SUCH_TABLE = auto()
    SET_ASIDE = auto()
    FINISHED = auto()
    NOT_DEALT = auto()
    ALREADY_DEALT = auto()
    FULL = auto()
    NOT_SEATED = auto()
    NOT_SEATED_BUT_ROOM = auto()
    ALREADY_SEATED = auto()
    PERSON_LIMIT = auto()  # limit, channel_id
    SERVER_LIMIT = auto()  # limit
    BOT_FULL = auto()
    TOO_SMALL = auto()  # people
    PARTNERS_SIZE = auto()
    HOST_DEALS = auto()  # seconds
    HOST_CONFIGURES = auto()  # seconds
    HAS_LEFT = auto()
    OLD_TURN = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_PASSED = auto()
    NOT_HELD = auto()
    THREE_CHOSEN = auto()
    NOT_THREE = auto()
    ILLEGAL_CARD = auto()  # objection
    DOUBLE_TAP = auto()
    VOTE_OVER = auto()
    PAUSE_OVER = auto()
    DAILY_PLAYED = auto()
    PRIVATE = auto()
    SEATS_HELD = auto()
    BARRED = auto()
    HOST_INVITES = auto()  # seconds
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
    TOURNAMENT_FULL = auto()  # limit
    TOURNAMENT_TOO_SMALL = auto()  # limit, people
    TOURNAMENT_HERE = auto()
    TOURNAMENT_LIMIT = auto()  # limit
    NO_ROUND_LEFT = auto()
    NOT_ENTERED = auto()
    NOTHING_TO_MISS = auto()
    REMOVED_FROM_TOURNAMENT = auto()
    NOT_SAVED = auto()
    DAMAGED = auto()
    ERASING_UNFINISHED = auto()


class RefusalError(Exception):
    """Nothing was changed. Its first argument is the reason, such as a `Refusal`."""

    def __init__(self, *args: object, **facts: object) -> None:
        super().__init__(*args)
        self.facts = facts

    @property
    def reason(self) -> object:
        return self.args[0] if self.args else None


class NoSuchTableError(RefusalError):
    def __init__(self, reason: Refusal = Refusal.NO_SUCH_TABLE) -> None:
        super().__init__(reason)


class StorageError(RefusalError):
    """The database is full, locked or failing."""

    def __init__(self, reason: Refusal = Refusal.NOT_SAVED) -> None:
        super().__init__(reason)


class DamagedError(StorageError):
    """Part of the database file cannot be read, and trying again will not help."""

    def __init__(self) -> None:
        super().__init__(Refusal.DAMAGED)
