import pytest
from simcord.builders import ChannelHandle

from engine.tables import Stage
from tests.end_to_end.test_erasing import dump, forget


@pytest.fixture
def people(club):
    return [club.member(f"Player{chr(65 + number)}") for number in range(8)]


def message(club):
    (found,) = [it for it in club.public() if "hearts:t-" in str(it.message.components)]
    return found


async def state(club):
    return await club.services.tournaments.get(1)


def place(club, channel_id):
    return ChannelHandle(club.env, club.guild, club.env.backend.get_channel(channel_id))


async def begin(club, people, **options):
    organiser = club.member("Org")
    sign_up = await organiser.command("hearts tournament", **{"rounds": 1, "deals": 1} | options)
    for member in people:
        await member.tap(sign_up, "Join")
    await organiser.tap(sign_up, "Start")
    await club.wait(2, step=1)
    return organiser


async def play_round(club, people, absent=()):
    """Have everyone answer their ping and play, and wait for the round to be counted."""
    tournament, seated = await state(club), []
    for match in tournament.under_way:
        channel = place(club, (await club.table(match.table_id)).channel_id)
        for member in people:
            if tournament.index_of(member.id) in match.entrants and member not in absent:
                call = [it for it in club.public(channel) if f"<@{member.id}>" in it.text][-1]
                seated.append(member.at(channel))
                await seated[-1].tap(call, "My hand")
    for _ in range(200):
        if not any(it.round == tournament.round for it in (await state(club)).under_way):
            await club.wait(2, step=1)
            return
        if not [member for member in seated if await member.move()]:
            await club.wait(61)
    raise AssertionError("the round stalled")


async def test_eight_play_in_threads_through_a_restart_to_a_final_and_a_champion(club, people):
    mo, news = club.member("Mo", manage_guild=True), club.guild.create_text_channel("news")
    await mo.command("hearts-admin champions", channel=news)
    await begin(club, people)
    threads = {match.channel_id for match in (await state(club)).matches}
    assert len(threads - {club.channel.id}) == 2
    assert all(f"<#{thread}>" in message(club).text for thread in threads)
    await club.restart()
    await club.wait(2, step=1)
    for thread in threads:
        assert sum("is dealt" in it.text for it in club.public(place(club, thread))) == 1
    await play_round(club, people)
    assert "The final" in message(club).text
    assert "champion" not in str([it.text for it in club.public()]).lower()
    await play_round(club, people)

    tournament = await state(club)
    champion = tournament.entrants[tournament.champion]
    final = await club.table(3)
    assert final.game.totals[final.seat_of(champion.user_id)] == min(final.game.totals)
    assert f"Champion: {champion.name}" in message(club).text
    assert champion.name in message(club).message.attachments[0]["description"]
    assert not tournament.needs_attention
    assert [str(champion.user_id) in it.text for it in club.public(news)] == [True]
    assert champion.name in (await mo.command("hearts champions")).text
    assert (await mo.command("leaderboard")).text.count(" of 2") == 4

    await forget(next(it for it in people if it.id == champion.user_id))
    assert champion.name not in dump(club)
    assert str(champion.user_id) not in dump(club)


async def test_without_threads_a_no_show_is_dropped_and_a_latecomer_seated(club, people):
    await club.deny_bot(create_public_threads=True)
    await begin(club, people[:4], rounds=2)
    assert "next round" in (await people[4].tap(message(club), "Join")).text
    await play_round(club, people, absent=people[:1])
    assert "absent" in message(club).text
    assert sorted((await state(club)).under_way[0].entrants) == [1, 2, 3, 4]
    assert not club.requests("POST", ".*/threads")
    await play_round(club, people)
    assert "Champion" in message(club).text


async def test_a_table_with_nobody_plays_itself_out_with_no_winner_and_no_rating(club, people):
    await begin(club, people[:4], deals=4)
    await play_round(club, people, absent=people)
    assert (await club.table()).rating_changes == ()
    assert any(
        "Nobody wins" in it.text for it in club.public(place(club, (await club.table()).channel_id))
    )
    assert any("No Champion" in it.text for it in club.public())


async def test_a_deleted_thread_or_message_or_a_refused_thread_stalls_nothing(club, people):
    await begin(club, people[:4], rounds=2)
    await people[0].tap(club.public(place(club, (await club.table()).channel_id))[0], "My hand")
    club.env.backend.delete_channel((await club.table()).channel_id)
    club.env.backend.delete_message(club.channel.id, message(club).id)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await club.wait(3, step=1)
    assert (await club.table()).channel_id == club.channel.id
    assert "Round 1" in message(club).text
    await play_round(club, people)
    await play_round(club, people)
    assert "Champion" in message(club).text


async def test_no_clock_runs_until_the_ping_has_landed(club, people):
    await club.deny_bot(create_public_threads=True)
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
    await begin(club, people[:4])
    await club.wait(600, step=60)
    assert not (await club.table()).moves
    club.env.backend.faults.clear()
    await club.wait(110, step=10)
    assert not (await club.table()).moves
    await club.wait(90, step=10)
    assert (await club.table()).moves


async def test_only_the_organiser_or_a_moderator_runs_it_and_no_game_is_voted_away(club, people):
    mo = club.member("Mo", manage_messages=True)
    organiser = await begin(club, people[:3])
    assert "at least 4" in organiser.private[-1].text
    assert "already has" in (await mo.command("hearts tournament")).text
    stale_cancel = await mo.tap(await mo.tap(message(club), "Manage"), "Cancel the")
    for member in people[3:6]:
        await member.tap(message(club), "Join")
    await people[5].tap(message(club), "Withdraw")
    for name in ("Start", "Manage"):
        assert "Only its organiser" in (await people[0].tap(message(club), name)).text
    start = message(club).button("Start")["custom_id"]
    await mo.press(message(club), start)
    assert "already started" in (await organiser.press(message(club), start)).text
    assert "out of date" in (await mo.tap(stale_cancel, "Call it off")).text
    await club.wait(2, step=1)

    thread = place(club, (await club.table()).channel_id)
    assert (await club.table()).people == 5
    assert "played to its end" in (await people[0].at(thread).command("hearts end")).text
    manage = await organiser.tap(message(club), "Manage")
    await organiser.tap(await organiser.pick(manage, "Remove a player", people[1]), "Remove them")
    assert "PlayerB" not in message(club).text
    assert "removed" in (await people[1].at(thread).command("hearts hand")).text

    await mo.tap(await mo.tap(await mo.tap(message(club), "Manage"), "Cancel the"), "Call it off")
    await club.wait(2, step=1)
    assert (await club.table()).stage is Stage.ENDED
    assert any("cancelled" in it.text for it in club.public())
    assert not (await state(club)).needs_attention


async def test_it_starts_by_itself_at_its_time_even_after_a_restart(club, people):
    sign_up = await people[0].command("hearts tournament", start_in=30)
    assert "**60 minutes**" in sign_up.text
    for member in people[:4]:
        await member.tap(sign_up, "Join")
    await club.restart()
    await club.wait(29 * 60, step=60)
    assert await club.table() is None
    await club.wait(90, step=30)
    assert (await club.table()).setup.rules.deals == 4


async def test_a_sign_up_below_some_chat_is_posted_once(club, people):
    for _ in range(6):
        await people[0].actor.send(club.channel, "Anyone?")
    assert (await people[0].command("hearts tournament")).id == message(club).id


async def test_a_deleted_channel_calls_it_off(club, people):
    await begin(club, people[:4])
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(2, step=1)
    assert not (await state(club)).needs_attention
    assert not (await club.table()).stage.is_open


@pytest.mark.parametrize("label", ["Join", "Start", "Withdraw", "Manage"])
async def test_a_sign_up_whose_id_a_crash_lost_is_deleted_at_its_first_tap(club, label):
    organiser = club.member("Org")
    stray = await organiser.command("hearts tournament")
    await club.services.posts.update(await state(club), message_id=None)
    await club.restart()
    await club.wait(2)
    assert len(club.public()) == 2
    await organiser.tap(stray, label)
    await club.wait(2)
    assert message(club).id != stray.id
