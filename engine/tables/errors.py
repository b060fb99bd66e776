"""Why a request at a table was not carried out. Every message is fit to show to a player."""


class RefusalError(Exception):
    """Nothing was changed; the message says why and what to do next."""


class NoSuchTableError(RefusalError):
    def __init__(self) -> None:
        super().__init__("That table is no longer open. Type `/hearts start` for a new game.")


class StorageError(RefusalError):
    """The database is full, locked or failing."""

    def __init__(self) -> None:
        super().__init__(
            "I could not save that, so it did not happen and nothing is lost. Try again in a "
            "moment. If it keeps happening, tell whoever hosts me that my disk is full or locked."
        )
