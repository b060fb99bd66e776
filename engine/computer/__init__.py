"""Computer players and the coach. They choose from a seat's view and nothing else."""

from engine.computer.coach.review import Decision, Findings, Mistake
from engine.computer.players.levels import Level, choose, prepare
from engine.computer.thinker import Thinker
