"""Use an installed Hearts in each way that needs a data file. `.ci/try-wheel` runs this."""

import asyncio
import importlib
import pkgutil
import random
import subprocess
import sys
import sysconfig
from pathlib import Path

from cogs.art import Sitter, TableScene, draw
from cogs.words import for_locale
from engine.rules import Game, Rules, public_view, shuffle
from engine.store import Database
from engine.store.file import facts

CHECKOUT, INSTALLED = Path(__file__).resolve().parents[1], Path(sysconfig.get_path("purelib"))
PACKAGES = ("bot", "cogs", "engine")
_NOT_IMPORTED = ("bot.__main__", "bot.demo")  # one runs the program, and one needs an extra


def check_files() -> None:
    sources = [path for package in PACKAGES for path in (CHECKOUT / package).rglob("*.*")]
    wanted = [it.relative_to(CHECKOUT) for it in sources if "__pycache__" not in it.parts]
    missing = [str(it) for it in wanted if it.name[0] != "." and not (INSTALLED / it).exists()]
    assert not missing, f"The wheel lacks {missing}"


def check_imports() -> None:
    for package in PACKAGES:
        for module in pkgutil.walk_packages([str(INSTALLED / package)], f"{package}."):
            if not module.name.startswith(_NOT_IMPORTED):
                assert importlib.import_module(module.name).__file__.startswith(str(INSTALLED))  # type: ignore[union-attr]


def check_weights() -> None:
    hearts = Path(sys.executable).with_name("hearts")
    subprocess.run([hearts, "arena", "hard", "normal", "--deals", "2"], check=True)


async def check_migrations() -> None:
    database = Database(Path("hearts.db"))
    try:
        await database.open()
        await database.write(facts.put, "wheel", "works")
        assert await database.read(facts.get, "wheel") == "works"
    finally:
        await database.close()


def check_fonts() -> None:
    game = Game(2).start_deal(shuffle(2, Rules(), random.Random(0)))
    assert draw(TableScene((Sitter("Ada", "ada"), Sitter("Ben", "ben")), public_view(game)))


def check_catalogues() -> None:
    locales = [path.stem for path in (CHECKOUT / "cogs/words/catalogues").glob("*.po")]
    assert len({for_locale(it) for it in locales}) == len(locales) > 0  # none fell back


if __name__ == "__main__":
    check_files()
    asyncio.run(check_migrations())
    check_fonts()
    check_catalogues()
    check_imports()
    check_weights()
    print("The wheel works.")
