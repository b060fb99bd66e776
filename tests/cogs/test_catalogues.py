"""What must hold of every translation."""

import re
from dataclasses import replace

import discord
import pytest
from babel.messages.pofile import read_po

from cogs.admin import HeartsAdmin
from cogs.command_words import CatalogueTranslator
from cogs.features.account.screens import preferences
from cogs.features.club.screens import server_defaults
from cogs.features.learn.screens.guide import guide
from cogs.features.lobby import screens as lobby
from cogs.hearts import Hearts
from cogs.leaderboard import Leaderboard
from cogs.words import CATALOGUES, LANGUAGES, for_locale
from engine.store.servers import Defaults
from engine.tables import Place, Preferences, Setup, Speed, Stage, Venue, table_view
from tests.cogs.screens.test_limits import EVERYTHING, check
from tests.end_to_end.club import walk
from tests.engine.games import dealt_table

TRANSLATED = [code for code in LANGUAGES if code != "en"]
# Discord's markup, and what a reader types.
KEPT = re.compile(r"`[^`]+`|\*\*|^#+ |^-# |<[#@]?\{\w+\}>|\n", re.MULTILINE)


def pairs(code):
    """Yield each English form of each message with its translation."""
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        for message in read_po(file):
            if message.id and message.pluralizable:
                yield message, message.id[0], message.string[0]
                yield from ((message, message.id[1], it) for it in message.string[1:])
            elif message.id:
                yield message, message.id, message.string


def slots(text):
    return {name.lower() for name in re.findall(r"\{([^{}]*)\}", text)}


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated(code):
    assert not [english for it, english, text in pairs(code) if not text or it.fuzzy]


@pytest.mark.parametrize("code", TRANSLATED)
def test_slots_markup_and_commands_are_kept(code):
    def differs(english, text):
        is_alike = sorted(KEPT.findall(english)) == sorted(KEPT.findall(text))
        return not is_alike or slots(english) != slots(text)

    assert not [(english, text) for _, english, text in pairs(code) if differs(english, text)]


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_sentence_names_a_button_by_the_label_that_it_has(code):
    say = for_locale(code)
    labels = ("Join", "Deal", "Refresh", "My hand", "I'm back", "Rematch", "Learn", "Options")
    assert not [
        (label, text)
        for _, english, text in pairs(code)
        for label in (*labels, "Manage", "DMs: try again", "Play", "Results", "Close early")
        if f"**{label}**" in english and f"**{say(label)}**" not in text
    ]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("moon", ["subtract", "best"])
def test_the_lobby_the_rules_and_the_settings_fit_discords_limits(code, moon):
    say = for_locale(code)
    rules = EVERYTHING | dict.fromkeys(["partners", "black_maria", "sun", "tiebreak"], True)
    setup = Setup().changed(**rules | {"moon": moon, "always_pass": True}, speed=Speed.SLOW)
    table = replace(dealt_table(range(1, 5)), setup=setup, game=None, stage=Stage.LOBBY)
    current = Preferences(**dict.fromkeys(Preferences._fields, True))
    screens = [
        *(
            lobby.lobby(say, table_view(replace(table, place=Place(venue, 1, 10))))
            for venue in Venue
        ),
        lobby.more_options(say, table_view(table)),
        *(guide(say, setup, players, is_table=True) for players in (2, 4, 6)),
        server_defaults(say, Defaults(), Defaults(setup)),
        server_defaults(say, Defaults(setup)),
        preferences(say, current, code, dms_are_closed=True, dms_are_suspended=True),
    ]
    for screen in screens:
        check(screen)
        for part in walk(screen.components):
            assert len(part.get("placeholder", "")) <= 150
            assert all(len(it["label"]) <= 100 for it in part.get("options", ()))


async def test_the_commands_fit_discords_limits_in_every_language():
    client = discord.Client(intents=discord.Intents.none())
    tree, too_long = discord.app_commands.CommandTree(client), []

    def size(payload):
        """Count as Discord does: the longest translation of each field."""
        total = len(str(payload.get("value", "")))
        for field in ("name", "description"):
            texts = [payload.get(field, ""), *payload.get(f"{field}_localizations", {}).values()]
            too_long.extend(text for text in texts if len(text) > 100)
            total += max(map(len, texts))
        return total + sum(map(size, [*payload.get("options", ()), *payload.get("choices", ())]))

    groups = (cog(None).app_command for cog in (Hearts, HeartsAdmin))
    for command in (*groups, Leaderboard(None).leaderboard):
        assert 0 < size(await command.get_translated_payload(tree, CatalogueTranslator())) <= 8000
    assert not too_long
