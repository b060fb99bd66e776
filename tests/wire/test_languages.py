"""Who reads which language. SimCord always reports English, so this needs the local server."""

from cogs.words import ENGLISH, for_locale
from tests.wire.players import Party, action
from tests.wire.waiting import until

GERMAN, FRENCH, SPANISH = map(for_locale, ("de", "fr", "es-419"))


async def deal(party, say, **options):
    lobby = await party.host.ask("hearts start", players=6, deals=1, **options)
    for guest in party.players[1:]:
        assert await guest.press(say("Join"), lobby)
    await until(lambda: party.players[-1].user.name in lobby.text)
    assert await party.host.press(say("Deal"), lobby)
    await until(lambda: lobby.button(say("My hand")))
    return lobby


def private_with(player, label):
    seen = player.channel.seen_by(player.user)
    return [it for it in seen if it.viewer is player.user and it.button(label)]


def dms_with(player, label):
    return [it for it in player.user.dm.seen_by() if it.button(label)] if player.user.dm else []


async def test_public_messages_are_in_the_servers_language_and_private_ones_in_their_readers(club):
    party = Party.of(3, club.discord)
    party.channel.locale = "fr"
    for player, locale in zip(party.players, ("de", "es-419", "ja"), strict=True):
        player.user.locale = locale
    await deal(party, FRENCH)
    for player, say in zip(party.players, (GERMAN, SPANISH, ENGLISH), strict=True):
        await until(lambda: private_with(player, say("Refresh")))  # noqa: B023
        await until(lambda: dms_with(player, say("Refresh")))  # noqa: B023
    ada = party.host
    assert FRENCH("## 🏆 Leaderboard") in (await ada.ask("leaderboard")).text
    assert GERMAN("## How to play Hearts") in (await ada.ask("hearts rules")).text


async def test_languages_are_remembered_across_a_restart(club):
    party = Party.of(2, club.discord)
    ada, ben = party.players
    party.channel.locale, ben.user.locale = "fr", "de"
    lobby = await ada.ask("hearts start")
    assert await ben.press(FRENCH("Join"), lobby)
    await club.bot.kill()
    await club.bot.start()
    assert await ada.press(FRENCH("Deal"), lobby)
    await until(lambda: dms_with(ben, GERMAN("Refresh")) and lobby.button(FRENCH("My hand")))


async def test_outside_a_server_the_board_keeps_its_starters_language(club):
    party = Party.without_bot(2, club.discord)
    ada, ben = party.players
    ada.user.locale, ben.user.locale = "de", "fr"
    board = await deal(party, GERMAN)
    await club.bot.kill()
    await club.bot.start()
    written_at = board.written_at
    assert await ben.press(GERMAN("My hand"), board)
    await until(lambda: board.written_at > written_at)
    assert board.button(GERMAN("My hand"))
    assert private_with(ben, FRENCH("Refresh"))


async def test_a_preference_overrides_discord_until_it_is_undone(club):
    party = Party.of(1, club.discord)
    ada = party.host
    ada.user.locale = "fr"
    screen = await ada.ask("hearts preferences", language="de")
    assert GERMAN("### Your preferences") in screen.text
    await deal(party, ENGLISH)
    await until(lambda: private_with(ada, GERMAN("Refresh")) and dms_with(ada, GERMAN("Refresh")))

    (select,) = (it for it in screen.controls if action(it) == "language")
    assert await club.discord.choose(ada.user, screen, select, "auto").outcome()
    assert FRENCH("### Your preferences") in screen.text
    await until(lambda: private_with(ada, FRENCH("Refresh")))


async def test_forgetting_someone_forgets_their_choice(club):
    ada = Party.of(1, club.discord).host
    await ada.ask("hearts preferences", language="de")
    assert await ada.press(GERMAN("Erase my data"), await ada.ask("hearts forget"))
    assert "Your preferences" in (await ada.ask("hearts preferences")).text
