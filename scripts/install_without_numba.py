"""Install Hearts with everything but numba, into the Python that runs this.

pip has no way to leave one dependency out, and no marker in pyproject.toml can tell Alpine, or a
32-bit system on a 64-bit kernel, from the Linux that numba has wheels for.
"""

import argparse
import subprocess
import sys

from scripts.requirements import PINS, ROOT, requirements


def main() -> int:
    parser = argparse.ArgumentParser(description="Install Hearts with everything but numba.")
    parser.add_argument("--demo", action="store_true", help="add what `hearts demo` needs")
    parser.add_argument("--editable", action="store_true", help="run from this clone")
    arguments = parser.parse_args()
    wanted = requirements("demo" if arguments.demo else None, with_numba=False)
    project = ["--editable", str(ROOT)] if arguments.editable else [str(ROOT)]
    return _install("--constraint", str(PINS), *wanted) or _install("--no-deps", *project)


def _install(*arguments: str) -> int:
    quietly = ["--quiet", "--disable-pip-version-check"]
    return subprocess.call([sys.executable, "-m", "pip", "install", *quietly, *arguments])


if __name__ == "__main__":
    raise SystemExit(main())
