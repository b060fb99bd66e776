"""With a catalogue that has no Latin letter in it, any English left on screen was missed."""

import re

import discord
import pytest
from babel.messages.pofile import write_po

from cogs import words
from cogs.words import LANGUAGES
from scripts.extract_words import template
from tests.end_to_end.club import walk

_CYRILLIC = {at: chr(0x430 + at % 32) for at in (*range(65, 91), *range(97, 123))}
# Emojis, mentions, times and links; card ranks; the names of people, computers and the server.
_NOT_WORDS = re.compile(
    r"<[^<>]+>|\(https:[^)]+\)|user\d|"
    r"\b[JQKA]\b|Ada|Ben|Mo|Cog|Chi?p?|Bol?t?|Giz?m?o?|Pix?e?l?|Byt?e?|Card Club|"
    "English|Deutsch|Español|Français|Português"
)
_READ = ("content", "label", "placeholder", "description")


def disguised(message):
    return re.sub(
        r"\{\w+\}|[A-Za-z]",
        lambda it: it[0] if it[0][0] == "{" else it[0].translate(_CYRILLIC),
        message,
    )


@pytest.fixture(autouse=True)
def pseudo_locale(tmp_path, monkeypatch):
    catalogue = template()
    catalogue.locale, catalogue.fuzzy = "bg", False
    for message in catalogue:
        if message.id:
            is_plural = message.pluralizable
            message.string = (
                tuple(map(disguised, message.id)) if is_plural else disguised(message.id)
            )
    with (tmp_path / "bg.po").open("wb") as file:
        write_po(file, catalogue)
    monkeypatch.setattr(words, "CATALOGUES", tmp_path)
    monkeypatch.setattr(words, "FALLBACK", "bg")
    monkeypatch.setattr(words, "LANGUAGES", ("bg",))
    forget_catalogues()
    yield
    forget_catalogues()


def forget_catalogues():
    words.catalogue_for.cache_clear()
    words.for_locale.cache_clear()


def english_in(value):
    """Yield the text that has Latin letters, from anywhere in a request's body."""
    if isinstance(value, list):
        for item in value:
            yield from english_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in _READ and item and re.search("[A-Za-z]", _NOT_WORDS.sub("", item)):
                yield item
            yield from english_in(item)


async def press(member, screen, action):
    ids = (part.get("custom_id", "") for part in walk(screen.message.components))
    return await member.press(screen, next(it for it in ids if it.startswith(f"hearts:{action}")))


def showing(screens, action):
    return [it for it in screens if f"hearts:{action}" in str(it.message.components)][-1]


async def move(club, member):
    panel = showing(member.private, "refresh")
    if not panel.enabled:
        return False
    if "hearts:pass" in str(panel.message.components):
        for code in panel.enabled[:3]:
            await member.tap(panel, code)
        await press(member, panel, "pass")
    else:
        await member.tap(panel, panel.enabled[0])
    await club.wait(0.25)
    return True


async def type_every_command(club, mo, ada, ben):
    typed = [
        it.qualified_name for it in club.client.tree.walk_commands() if hasattr(it, "callback")
    ]
    assert len(typed) > 10
    for name in typed:
        required = {"remove": {"player": ben.actor}, "language": {"language": "auto"}}
        required["kick"] = required["remove"]
        await mo.command(name, **required.get(name.split()[-1], {}))
        if name == "hearts practice":  # which would set the coach studying all of Ben's games
            await club.skip(10)
        elif "admin" not in name:
            await ben.command(name, **({"player": ada.actor} if "kick" in name else {}))


async def test_no_english_is_left_in_any_game_or_command(club):
    ada, ben = club.members(2)
    mo = club.member("Mo", manage_messages=True, manage_guild=True)
    everything = dict.fromkeys(["omnibus", "common_man", "jokers", "spot"], True)

    # A rated game with refusals, a vote, a nudge and a missed turn.
    board = await ada.start(players=6, deals=4, moon="best", first_trick_points=False, **everything)
    await press(ben, board, "join")
    await press(ben, board, "deal")
    await ada.start()
    await press(ada, board, "deal")
    await ada.command("hearts end")
    await press(ben, showing(ben.private, "playon"), "playon")
    await club.wait(130, step=65)
    await press(mo, board, "hand")
    await press(mo, board, "rules")
    while await move(club, ada) or await move(club, ben):
        if len((await club.table()).moves) % 50 == 0:
            await press(ada, showing(ada.private, "scores"), "scores")
    assert (await club.table()).game.is_over
    await press(ada, board, "review")
    replay = await press(mo, board, "replay")
    for _ in range(10):
        await press(mo, replay, "step:1:next")
    await press(mo, replay, "record")

    # A slow game alone with a hint, which is dropped, and one that a moderator ends.
    await press(ada, await ada.start(speed="slow", players=2), "deal")
    await press(ada, showing(ada.private, "hint"), "hint")
    await ada.command("hearts leave")
    await ada.command("hearts hand")
    await press(ada, await ada.start(), "drop")
    await ben.start()
    await mo.command("hearts end")
    await ada.command("hearts leave")
    await press(mo, showing(club.public(), "join"), "join")
    await press(mo, await mo.command("hearts end"), "close")

    await ada.command("hearts preferences", screen_reader=True, instant=True)
    await ada.command("hearts learn")
    while await move(club, ada):
        pass
    await ben.command("hearts daily")
    while await move(club, ben):
        pass
    await press(mo, await press(ben, showing(ben.private, "share"), "share"), "daily")

    await press(ben, await press(ben, showing(ben.private, "share"), "daily"), "week")

    # A duel, with its reminder, results, comparison and ending.
    duel = await ada.command("hearts challenge", deals=1, invite=ben.actor)
    await press(ada, duel, "c-enter")
    await club.wait(50 * 3600, step=3600)
    await press(ada, await press(ada, duel, "c-results"), "c-ask")
    await ada.command("hearts games")
    for member in (ada, ben):
        await press(member, duel, "c-enter")
        while await move(club, member):
            pass
        compare = await press(member, showing(member.private, "c-compare"), "c-compare")
        await press(member, compare, "c-step")
    await press(mo, showing(club.public(), "c-again"), "c-results")
    await ada.command("hearts stats", player=ben.actor)

    await club.deny_bot(send_messages=True)
    await type_every_command(club, mo, ada, ben)

    shown = [it.json for it in club.env.http_requests if not it.path.endswith("/commands")]
    assert len(shown) > 300
    assert not set(english_in(shown))


async def test_every_description_and_choice_of_the_commands_is_translated(club):
    tree, checked = club.client.tree, 0

    def check(payload):
        nonlocal checked
        checked += 1
        assert discord.Locale.bulgarian.value in payload["description_localizations"], payload
        assert not payload.get("name_localizations")
        for choice in payload.get("choices", ()):
            if choice["value"] not in LANGUAGES:  # which are named in themselves
                assert discord.Locale.bulgarian.value in choice["name_localizations"], choice
        for option in payload.get("options", ()):
            check(option)

    for command in tree.get_commands():
        check(await command.get_translated_payload(tree, tree.translator))
    assert checked > 30
