"""What sets one kind of table apart from another."""


class Kind:
    """A kind is one subclass, which changes what differs from a game between friends.

    It may also be a `Ledger`, to say where its results go, and `KindScreens`, to say how it looks.
    """

    name = ""  # as it is stored
    is_public = True  # it has a board and alerts, and takes a seat in its channel
    is_between_people = True  # and so has a clock
    is_organised = False  # it is dealt and ended by others, and waits for nobody
    is_same_for_all = False  # everyone gets the same cards, and the same answers to a move
    is_instant = False  # its computers answer at once, whatever its player prefers
    idle_days = 1  # without a click, after which a game that is not slow closes
    has_hints = False
    has_undo = False
    is_guided = False  # it shows its player each turn, with the coach's quick advice for points
    has_news = True

    @property
    def is_run_by_its_players(self) -> bool:
        """Whether they may lock it and have a rematch, and others may join."""
        return self.is_public and not self.is_organised

    @property
    def when_dealt_alone(self) -> "Kind":
        return self

    def __repr__(self) -> str:
        return self.name
