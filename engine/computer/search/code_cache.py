"""Where compiled code is kept between runs."""

import atexit
import hashlib
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

ROOT_VARIABLE = "NUMBA_CACHE_DIR"
_PACKAGE = Path(__file__).parents[1]
_MARKER = "filled"


@cache
def cache_directory() -> Path | None:
    """Return a writable directory for this very code, if there is one anywhere."""
    # numba checks only the outermost function's file for changes, so all are hashed here.
    sources = b"".join(path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py")))
    setting = f"{sys.version} {version('numba')} {platform.machine()} {_PACKAGE}"
    name = "search-" + hashlib.sha256(sources + setting.encode()).hexdigest()[:16]
    for root in _roots():
        with suppress(OSError):
            (root / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root / name).close()
            return root / name
    return None


def is_filled() -> bool:
    directory = cache_directory()
    return directory is not None and (directory / _MARKER).exists()


def mark_filled() -> None:
    if directory := cache_directory():
        with suppress(OSError):
            (directory / _MARKER).touch()


def _roots() -> Iterator[Path]:
    if chosen := os.environ.get(ROOT_VARIABLE):
        yield Path(chosen).absolute()
    yield _PACKAGE / "__pycache__"
    with suppress(RuntimeError):  # no home directory
        yield Path.home() / ".cache" / "hearts-for-discord"
    with suppress(OSError):
        # Never a fixed name there: another user could plant code in it.
        private = tempfile.mkdtemp(prefix="hearts-")
        atexit.register(shutil.rmtree, private, ignore_errors=True)
        yield Path(private)
