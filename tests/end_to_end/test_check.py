import re

from cogs.delivery.messages.emojis import DRAWINGS
from cogs.features.check import screens
from cogs.features.check.results import Cause, Failure, Probe
from cogs.ui.faces import Faces
from cogs.words import for_locale
from tests.end_to_end.club import walk

OPTIONAL = ["Server events (optional)", "The champion's role (optional)"]


async def check(club, manager):
    screen = await manager.command("hearts-admin check")
    await club.skip(5)
    return screen


def failed(screen):
    return re.findall(r"❌ \*\*(.+)\*\*", screen.text)


async def test_everything_is_tried_and_nothing_is_left(club):
    manager = club.member("Ada", manage_guild=True)
    screen = await check(club, manager)
    assert screen.message.is_ephemeral
    assert "Hearts works here" in screen.text
    assert set(failed(screen)) <= set(OPTIONAL)
    assert len(re.findall("[✅❌]", screen.text)) == len(Probe)
    (thread,) = [it for it in club.env.backend.channels.values() if it.parent_id]
    assert thread.thread_metadata.archived
    assert not club.public()
    assert not club.stored(thread)
    assert not manager.dms
    assert not club.env.backend.guilds[club.guild.id].scheduled_events
    report = screen.text.split("```")[1]
    assert not re.search(r"\d{9}|Ada|Card Club", report)


async def test_each_failure_says_what_it_costs_and_how_to_mend_it(club):
    manager = club.member("Ada", manage_guild=True)
    await club.deny_bot(attach_files=True, create_public_threads=True)
    dm = f"/channels/{manager.actor.user.dm_channel.id}/messages"
    club.env.inject_error("POST", dm, status=403, code=50007, times=None)
    emojis = club.env.backend.application_emojis
    del emojis[next(iter(emojis))]
    screen = await check(club, manager)
    assert failed(screen)[:4] == ["A picture", "Card emojis", "A DM to you", "A thread"]
    for words in ("Attach Files", "Create Public Threads", "code 50007", f"1 of {len(DRAWINGS)}"):
        assert words in screen.text
    assert not club.public()


async def test_where_it_cannot_post_the_rest_is_not_called_sound(club):
    await club.deny_bot(send_messages=True)
    screen = await check(club, club.member("Ada", manage_guild=True))
    assert failed(screen)[0] == "A public message"
    assert screen.text.count("Not tried") == 3


async def test_it_runs_once_a_minute_even_across_a_restart(club):
    manager = club.member("Ada", manage_guild=True)
    await check(club, manager)
    await club.restart()
    assert "a check lately" in (await check(club, manager)).text
    await club.skip(60)
    assert "✅" in (await check(club, manager)).text


def test_the_longest_answer_fits_a_message_in_every_language():
    worst = dict.fromkeys(Probe, Failure(Cause.REFUSED, "file_refused (status 400, code 400001)"))
    for code in ("en", "de", "es-ES", "fr", "pt-BR"):
        message = screens.results(for_locale(code), worst, Faces(), 5, "x" * 150)
        assert sum(len(it.get("content", "")) for it in walk(message.components)) < 4000
