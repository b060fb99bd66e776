"""A disk for a bot's process that is slow to sync, or that loses power. It needs Linux and cc."""

import shutil
import subprocess
import sys
from pathlib import Path

IS_AVAILABLE = sys.platform == "linux" and shutil.which("cc") is not None


class Disk:
    def __init__(self, folder, *, sync_ms=0, can_lose_power=False):
        self._database = folder.resolve() / "hearts.db"
        self._synced, library = folder / "synced", folder / "disk.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-O2", "-o", library, source, "-ldl"], check=True)
        self.environment = {"LD_PRELOAD": str(library), "DISK_SYNC_MS": str(sync_ms)}
        if can_lose_power:
            self._synced.mkdir()
            self.environment |= {
                "DISK_FILES": str(self._database),
                "DISK_SYNCED": str(self._synced),
            }

    def cut_power(self):
        """Leave of a killed bot's database only what it had synced."""
        for end in ("", "-wal", "-shm", "-journal"):
            path = Path(f"{self._database}{end}")
            path.unlink(missing_ok=True)
            if (kept := self._synced / path.name).exists():
                shutil.copy(kept, path)
