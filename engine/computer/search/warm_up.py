"""Get the compiled search ready in the background."""

import importlib
import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress

from engine.child_process import python_command
from engine.computer.search import trouble as search_trouble
from engine.computer.search.code_cache import ROOT_VARIABLE, cache_directory, is_filled

COMPILED_MODULE = "engine.computer.search.playouts"
_NICENESS = 10
_FALLBACK = "hard computers will play as normal. `hearts doctor` says more"
_log = logging.getLogger(__name__)


def is_warm() -> bool:
    """Say whether a search can start at once."""
    return getattr(sys.modules.get(COMPILED_MODULE), "IS_READY", False)


def load_search() -> str | None:
    """Compile or load the search, however long it takes. Return the reason if that fails."""
    if not search_trouble.has_numba():
        return search_trouble.NO_NUMBA
    try:
        importlib.import_module(COMPILED_MODULE)
    except Exception as error:
        return search_trouble.compile_error(f"{type(error).__name__}: {error}")
    return None


def check_search() -> str | None:
    """Do as `load_search` does in a child, so that even a crash comes back as a reason."""
    if not search_trouble.has_numba():
        return search_trouble.NO_NUMBA
    try:
        compiler = _start_compiler(errors_to=subprocess.PIPE)
    except OSError as error:
        return f"the compiler cannot be started ({error.strerror})"
    _, errors = compiler.communicate()
    if not compiler.returncode:
        return None
    return search_trouble.crash(compiler) or search_trouble.compile_error(
        errors.decode(errors="replace")
    )


class WarmUp:
    """Compiling holds the GIL and a lot of memory, so a child process does it, into the cache."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()
        self._compiler: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def start(self) -> None:
        if self._thread is None and not is_warm():
            self._thread = threading.Thread(target=self._run, name="hearts-warm-up", daemon=True)
            self._thread.start()

    def wait(self, seconds: float) -> bool:
        """Block a while for the search to be ready, and say whether it is."""
        if self._thread:
            self._thread.join(seconds)
        return is_warm()

    @property
    def is_under_way(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def stop(self) -> None:
        """Abandon any compile."""
        with self._lock:
            self._is_stopped = True
            if self._compiler:
                self._compiler.kill()

    def _run(self) -> None:
        if not search_trouble.has_numba():
            _log.warning("%s, so %s.", search_trouble.NO_NUMBA, _FALLBACK)
            return
        try:
            if cache_directory() and not is_filled():
                self._compile()
            if self._is_stopped:
                return
            if self._compiler and (crash := search_trouble.crash(self._compiler)):
                # Compiling here would end the bot in the same way.
                _log.warning("As %s, %s.", crash, _FALLBACK)
            else:
                importlib.import_module(COMPILED_MODULE)
        except Exception:
            _log.exception("The search cannot be loaded, so %s.", _FALLBACK)

    def _compile(self) -> None:
        """Fill the cache from a child. Should that fail, the import compiles or says why not."""
        with self._lock, suppress(OSError):
            if not self._is_stopped:
                self._compiler = _start_compiler(errors_to=subprocess.DEVNULL)
        if self._compiler:
            self._compiler.wait()


def _start_compiler(errors_to: int) -> subprocess.Popen[bytes]:
    directory = cache_directory()
    compiler = subprocess.Popen(
        python_command(f"import {COMPILED_MODULE}"),
        env=os.environ | ({ROOT_VARIABLE: str(directory.parent)} if directory else {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=errors_to,
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, compiler.pid, _NICENESS)
    return compiler
