"""Answer game records one line at a time, so that another program can hold a conversation."""

import errno
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

import chardet

from bot.output import print_line
from engine.rules import Game, RulesError, UnreadableError, read_record

MAX_RECORD_BYTES = 1_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def answer_records(path: str, answer: Callable[[Game], dict[str, Any]]) -> int:
    """Print an answer for each record in a file, or `-` for stdin, and return the exit status.

    `answer` may raise a `RulesError` to refuse a game.
    """
    source = "standard input" if path == "-" else path
    status, is_empty = 0, True
    try:
        with _open_text(path) as stream:
            for text in _records(stream):
                try:
                    if len(text.strip("\n").encode()) > MAX_RECORD_BYTES:
                        raise UnreadableError("A record may be 1 MB at most.")
                    reply = answer(read_record(text))
                except RulesError as error:
                    reply, status = {"ok": False, "error": str(error)}, 1
                print_line(json.dumps(reply))
                is_empty = False
    except OSError as error:
        print(f"Cannot read {source}: {error.strerror}.", file=sys.stderr)
        return 2
    if is_empty:
        print(f"There is no game record in {source}: it is empty.", file=sys.stderr)
    return status


def _open_text(path: str) -> TextIO:
    if path == "-" and sys.stdin is None:
        raise OSError(errno.EBADF, "it is closed")
    raw = io.FileIO(sys.stdin.fileno(), closefd=False) if path == "-" else io.FileIO(path)
    buffered = io.BufferedReader(raw)
    # A pipe sends no more until its first record is answered, so only what has come is looked at.
    found = chardet.detect(buffered.peek(), include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    return io.TextIOWrapper(buffered, found["encoding"] or "utf-8", errors="replace")


def _records(stream: TextIO) -> Iterator[str]:
    """Yield each line, except that an indented record is gathered until its braces balance."""
    gathered = io.StringIO()
    depth = 0
    for number, line in enumerate(_lines(stream)):
        if depth and line.startswith('{"'):
            yield gathered.getvalue()  # never closed, and here is the next record
            depth = 0
        if not depth:
            if not _opens_indented(line.strip(), is_first=number == 0):
                yield line
                continue
            gathered = io.StringIO()
        if gathered.tell() <= MAX_RECORD_BYTES:
            gathered.write(line)
        outside_strings = _STRING.sub("", line)
        depth = max(0, depth + outside_strings.count("{") - outside_strings.count("}"))
        if not depth:
            yield gathered.getvalue()
    if depth:
        yield gathered.getvalue()


def _opens_indented(line: str, *, is_first: bool) -> bool:
    """Match few lines: a truncated one-line record must be answered, not waited on."""
    return line == "{" or (is_first and line.startswith("{") and line.endswith((",", "[", "{")))


def _lines(stream: TextIO) -> Iterator[str]:
    """Yield the lines that are not blank, cutting an overlong one just past the limit."""
    while line := stream.readline(MAX_RECORD_BYTES + 2):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_RECORD_BYTES)
        if line.strip() or len(line) > MAX_RECORD_BYTES:
            yield line
