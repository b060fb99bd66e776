"""Print to streams that may be full, closed or unable to encode a character."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO


class OutputError(Exception):
    """Standard output does not take what is printed."""


class PipeClosedError(OutputError):
    """The reader closed the pipe, as `head` does. No message is needed."""


def print_line(text: str) -> None:
    """Print a line at once, or raise `OutputError`."""
    with _writing():
        print(text, flush=True)


def print_notice(text: str) -> None:
    """Print a line, falling back on standard error rather than failing."""
    try:
        print_line(text)
    except OutputError:
        print(text, file=sys.stderr)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Let no write to standard error fail, and leave nothing for Python to flush on exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name or a path may be in any script
    errors: TextIO | None = sys.stderr
    if errors is None:  # closed, and `print` would fall back on standard output
        sys.stderr = io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "backslashreplace")
    elif errors is sys.__stderr__ and not sys.stderr.isatty():
        file = _LossyFile(sys.stderr.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(
            file, sys.stderr.encoding, "backslashreplace", write_through=True
        )
    try:
        yield
    finally:
        if sys.stdout:
            with _writing():
                sys.stdout.flush()


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # What is still in the buffer would fail again at the next flush.
        with io.FileIO(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        kind = PipeClosedError if isinstance(error, BrokenPipeError) else OutputError
        raise kind(f"Cannot write the output: {error.strerror}.") from None


class _LossyFile(io.FileIO):
    """Drops what cannot be written, since there is nowhere left to report that."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)
