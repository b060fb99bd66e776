"""Get the compiled search ready in the background."""

import importlib
import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from engine.computer.code_cache import ROOT_VARIABLE, cache_directory, is_filled

COMPILED_MODULE = "engine.computer.playouts"
_NICENESS = 10
_log = logging.getLogger(__name__)


def is_warm() -> bool:
    """Say whether a search can start at once."""
    return getattr(sys.modules.get(COMPILED_MODULE), "IS_READY", False)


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

    def stop(self) -> None:
        """Abandon any compile."""
        with self._lock:
            self._is_stopped = True
            if self._compiler:
                self._compiler.kill()

    def _run(self) -> None:
        try:
            if (directory := cache_directory()) and not is_filled():
                self._compile_into(directory)
            if not self._is_stopped:
                importlib.import_module(COMPILED_MODULE)
        except Exception:
            _log.exception("The search cannot be loaded, so hard computers will play as normal.")

    def _compile_into(self, directory: Path) -> None:
        """Fill the cache from a child. Should that fail, the import compiles or says why not."""
        code = f"import sys; sys.path[:] = sys.argv[1:]; import {COMPILED_MODULE}"
        with self._lock, suppress(OSError):
            if not self._is_stopped:
                self._compiler = subprocess.Popen(
                    [sys.executable, "-P", "-c", code, *sys.path],
                    env=os.environ | {ROOT_VARIABLE: str(directory.parent)},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                if sys.platform != "win32":
                    os.setpriority(os.PRIO_PROCESS, self._compiler.pid, _NICENESS)
        if self._compiler:
            self._compiler.wait()
