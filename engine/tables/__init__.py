"""Tables: games with their people, their clocks and one writer each."""

from engine.tables.errors import NoSuchTableError, Refusal, RefusalError, StorageError
from engine.tables.place import BOT_DMS, Place, Venue
from engine.tables.running.registry import Change, Clock, Tables
from engine.tables.running.seating import AlreadySeatedError, Seating
from engine.tables.running.timekeeper import Timekeeper
from engine.tables.seat import Person, Preferences, Presence, Seat
from engine.tables.setup import Setup, Speed
from engine.tables.table import Maker, Move, RatingChange, Stage, Table
from engine.tables.view import Occupant, PlayerView, TableView, player_view, table_view
