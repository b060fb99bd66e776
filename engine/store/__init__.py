"""All the SQL. Its modules hold plain functions that a `Database` runs as transactions."""

from engine.store.file.database import Database
from engine.store.file.schema import UnusableDatabaseError
from engine.store.table_store import TableStore
