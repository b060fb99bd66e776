"""Errors that the host can fix, printed in plain lines with no traceback."""


class SetupError(Exception):
    """Trying again will not help until the host changes something."""

    exit_status = 2


class RefusedTokenError(SetupError):
    """Discord does not know the token."""


class UnreachableError(SetupError):
    """Discord does not answer, which may be temporary."""

    exit_status = 1
