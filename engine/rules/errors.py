"""What the rules raise. The messages are English, for records and outside programs."""


class RulesError(ValueError):
    """Something that cannot happen in a game of Hearts."""


class UnreadableError(RulesError):
    """Text that is not a card or not a game record."""


class IllegalError(RulesError):
    """A deal, pass or play that is readable but against the rules."""
