"""Every kind of table, by the name that it is stored under."""

from cogs.features.challenge.kind import CHALLENGE_GAME
from cogs.features.daily.kind import DAILY
from cogs.features.learn.kind import LESSON
from cogs.features.tournament.kind import TOURNAMENT_GAME
from engine.tables.lobby import GROUP, SOLO

KINDS = {kind.name: kind for kind in (GROUP, SOLO, CHALLENGE_GAME, DAILY, LESSON, TOURNAMENT_GAME)}
