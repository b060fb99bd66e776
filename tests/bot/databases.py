"""Ways in which a host's database goes wrong."""

import sqlite3
from contextlib import closing


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def from_the_future(path):
    execute(path, "PRAGMA user_version = 999")


def of_another_program(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


def overwritten_with_text(path):
    path.write_text("shopping list\n" * 100)


def damaged(path, table="tables"):
    [(page,)] = execute(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(size,)] = execute(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def replaced_by_a_folder(path):
    path.unlink()
    path.mkdir()


def hard_linked(path):
    path.with_name("twin.db").hardlink_to(path)
