"""Tables: games with their people, their clocks and one writer each."""

from engine.tables import agenda, attendance, lobby, outcome, play
from engine.tables.errors import NoSuchTableError, RefusalError, StorageError
from engine.tables.running.registry import Change, Tables
from engine.tables.running.seating import AlreadySeatedError, Seating
from engine.tables.running.timekeeper import Timekeeper
from engine.tables.seat import Person, Preferences, Presence, Seat
from engine.tables.setup import Setup, Speed
from engine.tables.table import Maker, Move, RatingChange, Stage, Table
from engine.tables.view import Occupant, PlayerView, TableView, player_view, table_view

__all__ = [
    "AlreadySeatedError",
    "Change",
    "Maker",
    "Move",
    "NoSuchTableError",
    "Occupant",
    "Person",
    "PlayerView",
    "Preferences",
    "Presence",
    "RatingChange",
    "RefusalError",
    "Seat",
    "Seating",
    "Setup",
    "Speed",
    "Stage",
    "StorageError",
    "Table",
    "TableView",
    "Tables",
    "Timekeeper",
    "agenda",
    "attendance",
    "lobby",
    "outcome",
    "play",
    "player_view",
    "table_view",
]
