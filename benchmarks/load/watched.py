"""`hearts run`, unchanged but for naming its threads on SIGUSR1 so that their CPU can be split."""

import json
import signal
import sys
import threading
from pathlib import Path

from bot.cli import main

THREAD_NAMES = "threads.json"


def name_threads(*_: object) -> None:
    draft = Path(f"{THREAD_NAMES}.draft")
    draft.write_text(json.dumps({it.native_id: it.name for it in threading.enumerate()}))
    draft.rename(THREAD_NAMES)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, name_threads)
    sys.exit(main(["run"]))
