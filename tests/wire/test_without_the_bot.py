"""Group DMs, the bot's DM and servers without the bot, where only interaction tokens work."""

import pytest

from cogs.invite import invite_link, user_install_link
from tests.wire import audit
from tests.wire.club import open_club
from tests.wire.players import Party, boards_in
from tests.wire.server import Permission
from tests.wire.server.world import APPLICATION_ID
from tests.wire.short_tokens import SERVER_SECONDS
from tests.wire.waiting import until

ASLEEP = "stopped updating"
INVITE = invite_link(APPLICATION_ID)


async def follow_up_to(player, label, message, words):
    assert await player.press(label, message)
    seen = lambda: [it for it in message.channel.seen_by(player.user) if words in it.text]  # noqa: E731
    return (await until(seen))[-1]


def alone_in_dm(discord, name):
    user = discord.add_user(name)
    user.shares_a_server, discord.dm_of(user).installer = False, user
    return Party(discord, user.dm, [user])


def nudges(party):
    return [it for it in party.channel.seen_by() if "it is your turn" in it.content]


@pytest.mark.parametrize("in_server", [False, True], ids=["group DM", "server"])
async def test_a_whole_game_and_all_that_follows_it(club, in_server):
    party = Party.without_bot(3, club.discord, in_server=in_server)
    ada, ben, cleo = party.players
    ada.user.shares_a_server = cleo.user.shares_a_server = False
    await club.deal(party, players=6, deals=4, computers="easy")
    first_board = party.board
    await club.play(party, 2)
    await club.catch_up(party)
    hand_dm = (await until(lambda: ada.user.dm and ada.user.dm.seen_by()))[0]
    server = party.channel.guild_id or "@me"
    assert f"/channels/{server}/{party.channel.id}" in str(hand_dm.components)

    await club.finish(party)
    await until(lambda: first_board.id not in party.channel.messages)
    (result,) = boards_in(party.channel)
    clicks = [it for it in club.discord.interactions.values() if it.channel is party.channel]
    latest = [it for it in clicks if it.made_at < result.written_at][-3:]  # they can overlap
    assert any(result in it.follow_ups for it in latest)
    assert ben.user.dm is cleo.user.dm is None  # they installed nothing

    await follow_up_to(ben, "Review", result, "review")
    assert (await follow_up_to(cleo, "Replay", result, "Deal 1")).viewer is cleo.user
    standings = await ada.ask("leaderboard")
    assert all(player.user.name in standings.text for player in party.players)
    assert await ben.press("Rematch", result)
    await until(lambda: party.lobby and "Rematch" in party.lobby.text)
    (invitation,) = await until(lambda: [it for it in party.channel.seen_by() if it.content])
    assert await ada.press("Take my seat", invitation)
    assert await ben.press("Deal", party.lobby)
    await until(lambda: ada.hand and ben.hand and party.board.button("My hand"))
    assert not [it for it in club.requests(party) if it.as_bot]


async def test_each_group_dm_has_its_own_standings(club):
    party = await club.deal(Party.without_bot(2, club.discord), players=6)
    await club.finish(party)
    elsewhere = club.discord.add_user_install(party.host.user)
    standings = await Party(club.discord, elsewhere, [party.host.user]).host.ask("leaderboard")
    assert "Ben" not in standings.text


async def test_a_servers_standings_stay_whole_when_the_bot_is_added(club):
    party = await club.deal(Party.without_bot(2, club.discord, in_server=True), players=6)
    await club.finish(party)
    club.discord.add_bot_to_server_of(party.channel)
    later = Party(
        club.discord,
        club.discord.add_channel(party.channel.guild_id),
        [it.user for it in party.players],
    )
    await club.finish(await club.deal(later, players=6))
    assert any(it.as_bot for it in club.requests(later))
    with audit.reading(club.bot.database) as db:
        rows = db.execute("SELECT place_id, games FROM standings WHERE period = 'all'").fetchall()
    assert list(map(tuple, rows)) == [(party.channel.guild_id, 2)] * 2


async def test_a_board_outlives_a_restart_sleeps_with_its_token_and_wakes_at_a_tap(tmp_path):
    async with open_club(tmp_path, program=("-m", "tests.wire.short_tokens")) as club:
        club.discord.token_seconds = SERVER_SECONDS
        party = await club.deal(Party.without_bot(2, club.discord), players=6, speed="relaxed")
        board, ben = party.board, party.players[1]
        await until(lambda: ASLEEP in board.text)
        await until(lambda: not club.posted(party).tokens)

        await club.play(party)
        (nudge,) = await until(lambda: nudges(party))  # the other's panel has lost its token too
        assert ASLEEP in board.text
        assert await ben.press("My hand", board)
        await until(lambda: ASLEEP not in board.text)
        assert any(it.owns(board.id) for it in club.posted(party).tokens)

        await club.bot.kill()
        await club.bot.start()
        await until(lambda: not club.posted(party).tokens)
        await club.finish(party)
        assert party.board is not board
        assert nudge.text.startswith("<@")
        if board.id in party.channel.messages:  # no token could delete it, until it is tapped
            assert await ben.press("My hand", board)
        await until(lambda: boards_in(party.channel) == [party.board])


async def test_tokens_survive_a_restart_with_their_follow_ups_counted(club):
    party = await club.deal(Party.without_bot(2, club.discord), players=6)
    await club.bot.kill()
    await club.bot.start()
    await club.play(party)
    last = club.plays(party)[-1]
    shown = lambda: [it.card.code for it in audit.sights(party.board) if hasattr(it, "card")]  # noqa: E731
    await until(lambda: last in shown() or "Last trick" in party.board.text)
    await until(lambda: nudges(party))
    await until(lambda: club.is_quiet(party))
    for token in club.posted(party).tokens:
        assert token.follow_ups <= 5 - len(club.discord.interactions[token.value].follow_ups)


async def test_a_result_is_posted_though_the_newest_tokens_are_refused(club):
    party = await club.deal(Party.without_bot(1, club.discord), players=4)
    for interaction in club.discord.interactions.values():
        interaction.is_revoked = True
    assert await party.host.type("hearts end")
    await until(lambda: party.is_over)


async def test_what_cannot_work_is_not_offered_or_is_refused_with_the_invite_link(club):
    party = Party.without_bot(1, club.discord, in_server=True)
    ada = party.host
    assert not club.discord.offers(ada.user, party.channel, "hearts-admin reset")
    assert INVITE in (await ada.ask("hearts tournament")).text
    assert INVITE in (await ada.ask("hearts start", speed="slow")).text

    ada.user.may_use_external_apps = False
    refusal = await ada.ask("hearts start")
    assert "Use External Apps" in refusal.text
    assert INVITE in refusal.text
    assert (await ada.ask("hearts learn")).button("Refresh")

    ada.user.may_use_external_apps = True
    options = await follow_up_to(ada, "Options", await ada.ask("hearts start"), "Changes")
    (speed,) = (it for it in options.controls if it.get("placeholder") == "Speed")
    assert "slow" not in [it["value"] for it in speed["options"]]
    chosen = club.discord.choose(ada.user, options, speed, "slow")
    assert INVITE in (await until(lambda: chosen.original)).text


async def test_a_guest_whose_answers_are_forced_private_does_not_hide_the_result(club):
    party = Party.without_bot(2, club.discord, in_server=True)
    party.players[1].user.may_use_external_apps = False
    await club.finish(await club.deal(party, players=6))
    assert party.board.viewer is None


async def test_a_guest_who_has_asked_for_dms_gets_them_even_after_a_restart(club):
    party = Party.without_bot(2, club.discord)
    ben = party.players[1].user
    at_home = Party(club.discord, club.discord.add_channel(), [ben]).host
    await at_home.ask("hearts preferences", dms=True)
    await club.bot.stop()
    await club.bot.start()
    await club.deal(party, players=6)
    assert await until(lambda: ben.dm and ben.dm.seen_by())


@pytest.mark.parametrize("is_reported", [True, False], ids=["known", "found out"])
@pytest.mark.parametrize("lacking", [Permission.SEND, Permission.ATTACH], ids=["send", "attach"])
async def test_the_table_sees_its_result_whatever_the_last_to_tap_may_not_do(
    club, lacking, is_reported
):
    party = Party.without_bot(2, club.discord, in_server=True)
    for player in party.players if lacking is Permission.ATTACH else party.players[1:]:
        player.user.permissions = Permission.ALL & ~lacking
        player.user.reported_permissions = None if is_reported else Permission.ALL
    await party.sit_down(players=6, deals=1, passing=False)
    await until(lambda: party.to_move() and club.is_quiet(party) and not party.lobby)
    ada, ben = party.players
    assert await ben.press("My hand", party.board)
    await club.play(party, cards=3)
    await club.catch_up(party)
    assert await ada.type("hearts end")
    await until(lambda: ben.panel.button("End the game"))
    assert await ben.press("End the game")
    await until(lambda: party.is_over and len(boards_in(party.channel)) == 1)
    assert len(club.refusals(party)) <= (not is_reported)


async def test_a_game_against_computers_in_the_bots_dm(club):
    party = alone_in_dm(club.discord, "Ada")
    ada = party.host
    assert not club.discord.offers(ada.user, party.channel, "leaderboard")
    friend = club.discord.add_user("Ben")
    assert "Nobody else" in (await ada.ask("hearts start", invite=friend)).text
    assert "alone" in (await ada.ask("hearts stats", player=friend)).text

    lobby = await ada.ask("hearts start", players=6, deals=1)
    assert not lobby.button("Join")
    assert await ada.press("Deal", lobby)
    await until(lambda: ada.hand and lobby.button("My hand"))
    assert f"/channels/@me/{party.channel.id}" in (await ada.ask("hearts games")).text
    await club.finish(party)
    assert "**1 game**" in (await ada.ask("hearts stats")).text
    assert not [it for it in club.requests(party) if it.as_bot]

    assert await ada.press("Erase my data", await ada.ask("hearts forget"))
    await until(lambda: not audit.dealt_tables(club.bot.database))


async def test_everyone_in_the_bots_dm_shares_a_daily_deal_and_sees_no_names(club):
    players, hands = [alone_in_dm(club.discord, name).host for name in ("Ada", "Ben")], []
    for player in players:
        panel = await player.ask("hearts daily")
        hands.append(player.hand)
        while not panel.button("Standings"):
            await until(lambda: player.offers() or panel.button("Standings"))  # noqa: B023
            assert not player.offers() or await player.move()
        assert not panel.button("Share")
    assert hands[0] == hands[1]
    spread = await follow_up_to(players[1], "Standings", panel, "How many people")
    assert "of 2" in spread.text
    assert "🟨" in spread.text
    assert not [it for it in players[1].channel.seen_by(players[1].user) if "Ada" in it.text]


async def test_a_group_dms_button_is_no_use_in_another(club):
    party = await club.deal(Party.without_bot(2, club.discord), players=6)
    other = Party.without_bot(1, club.discord)
    lobby = await other.host.ask("hearts start")
    strayed = club.discord.click(other.host.user, lobby, party.board.button("Join"))
    assert "no longer open" in (await until(lambda: strayed.original)).text


@pytest.mark.parametrize("is_on", [False, True])
async def test_commands_sync_whether_or_not_user_install_is_on(tmp_path, is_on):
    async with open_club(
        tmp_path, prepare=lambda discord: setattr(discord, "allows_user_install", is_on)
    ) as club:
        hearts = club.discord.commands["hearts"]
        assert (1 in hearts["integration_types"], 2 in hearts["contexts"]) == (is_on, is_on)
        assert club.discord.commands["hearts-admin"]["integration_types"] == [0]
        assert INVITE in club.bot.log
        assert (user_install_link(APPLICATION_ID) in club.bot.log) == is_on
        assert ("tick User Install" in club.bot.log) != is_on
        await club.game()
