"""Why a request at a table was not carried out. Every message is fit to show to a player."""


class RefusalError(Exception):
    """Nothing was changed; the message says why and what to do next."""


class NoSuchTableError(RefusalError):
    def __init__(self) -> None:
        super().__init__("That table is no longer open. Type `/hearts start` for a new game.")


class SetAsideError(NoSuchTableError):
    def __init__(self) -> None:
        self.args = (
            "That table is no longer open: its saved game is damaged, and whoever hosts me has "
            "been warned. Type `/hearts start` for a new game.",
        )


class OutOfDateError(RefusalError):
    """A button was offered for a state that has since changed."""

    def __init__(self, what_changed: str, advice: str) -> None:
        super().__init__(f"That button is out of date: {what_changed}. {advice}")


class StorageError(RefusalError):
    """The database is full, locked or failing."""

    def __init__(self) -> None:
        super().__init__(
            "I could not save that, so it did not happen and nothing is lost. Try again in a "
            "moment. If it keeps happening, tell whoever hosts me that my disk is full or locked."
        )


class DamagedError(StorageError):
    """Part of the database file cannot be read, and trying again will not help."""

    def __init__(self) -> None:
        self.args = (
            "I cannot do that, because part of my database is damaged. Tell whoever hosts me: "
            "my log says how to mend it.",
        )
