"""Running some of this project's code in another process."""

import sys


def python_command(code: str) -> list[str]:
    """Return a command that imports from where this process does, whatever its directory."""
    return [
        sys.executable,
        "-P",
        "-c",
        f"import sys; sys.path[:] = sys.argv[1:]; {code}",
        *sys.path,
    ]
