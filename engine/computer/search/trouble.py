"""Why a machine may be unable to run the search, and what is lost then."""

import subprocess
from importlib.util import find_spec

NO_NUMBA = "numba is not installed"
WHAT_IS_LOST = (
    "Hard computers play as normal ones, hints are a normal computer's choice, and reviews name "
    "only large mistakes. Everything else works."
)
_PYTHON_ERROR = 1


def has_numba() -> bool:
    return find_spec("numba") is not None


def crash(compiler: subprocess.Popen[bytes]) -> str | None:
    """Describe the end of a process that was killed, rather than finishing or raising an error."""
    if compiler.returncode in (0, _PYTHON_ERROR):
        return None
    return f"the compiler died (status {compiler.returncode}), perhaps for want of memory"


def compile_error(report: str) -> str:
    """Put an error's text, or a whole traceback, in one line."""
    lines = report.strip().splitlines() or ["no reason given"]
    # numba's errors run to many lines, after the one that names them.
    named = [line for line in lines if line.partition(":")[0].endswith("Error")]
    return f"compiling failed ({(named or lines)[-1][:300]})"
