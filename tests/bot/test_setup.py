"""`hearts setup`, and the first `hearts run`, in a terminal and out of one."""

import asyncio
import os
import sys

import pytest

from bot.cli import main
from bot.hosting import setting_up
from bot.settings import env_file
from cogs.invite import PERMISSIONS
from tests.bot.front_door import TOKEN
from tests.bot.program import PATIENCE, hearts

PORTALS_OWN_LINK = {"scopes": ["applications.commands"], "permissions": "0"}


@pytest.fixture
def setup(door, monkeypatch, capsys):
    """Return a function that runs it in a terminal, pasting these things in turn."""
    monkeypatch.delenv("DISCORD_TOKEN")
    monkeypatch.setattr(setting_up, "can_ask", lambda: True)

    async def run(*pasted):
        left = list(pasted)
        monkeypatch.setattr(setting_up, "getpass", lambda _: left.pop(0))
        status = await asyncio.to_thread(main, ["setup"])
        said = "".join(capsys.readouterr())
        assert not left
        assert TOKEN not in said
        return status, said

    return run


async def test_a_new_application_is_prepared_and_a_second_run_changes_nothing(setup, door, home):
    door.application["install_params"] = PORTALS_OWN_LINK
    status, said = await setup(f" Bot {TOKEN} ")
    assert status == 0
    assert "the install contexts, the permissions, a description, an icon" in said
    assert "privacy policy" in said
    assert said.count("https://discord.com/oauth2/authorize") == 2
    contexts = door.application["integration_types_config"]
    assert contexts["0"]["oauth2_install_params"]["permissions"] == str(PERMISSIONS.value)
    assert "bot" in contexts["0"]["oauth2_install_params"]["scopes"]
    assert (home / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert sys.platform == "win32" or (home / ".env").stat().st_mode & 0o777 == 0o600

    door.changes.clear()
    door.application |= {"description": "Ours", "integration_types_config": {"0": contexts["0"]}}
    status, said = await setup()
    assert (status, door.changes) == (0, [])
    assert "tick User Install" in said


@pytest.mark.parametrize("chosen", [{"bot_public": False}, {"custom_install_url": "https://a.b"}])
async def test_a_host_who_wants_no_default_link_gets_none(setup, door, chosen):
    door.application |= chosen
    await setup(TOKEN)
    assert "install_params" not in door.application
    assert door.application["integration_types_config"] == {"0": {}, "1": {}}


async def test_what_discord_refuses_is_left_for_the_portal_and_not_claimed(setup, door):
    door.fixed = {"integration_types_config"}
    door.application |= {"bot_require_code_grant": True, "icon": "theirs"}
    status, said = await setup(TOKEN)
    assert status == 0
    assert "Set on Discord: a description." in said
    assert "tick User Install" in said
    assert "Code Grant" in said
    assert door.application["icon"] == "theirs"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_other_settings_and_comments_are_kept(setup, home, encoding):
    kept = "# Für später\nHEARTS_DATABASE=Spiele für alle.db\nOTHER='a b'\n"
    (home / ".env").write_text(f"export discord_token = old\n{kept}", encoding, newline="\r\n")
    status, said = await setup(TOKEN)
    assert status == 0
    assert "refused the token in .env" in said
    assert (home / ".env").read_text("utf-8") == f"DISCORD_TOKEN={TOKEN}\n{kept}"
    assert env_file.read(home / ".env").values["HEARTS_DATABASE"] == "Spiele für alle.db"


@pytest.mark.parametrize("form", ['"Bot {}"', "Bot '{}'", "DISCORD_TOKEN={}"])
async def test_a_placeholder_is_replaced_by_a_paste_in_any_usual_form(setup, home, form):
    (home / ".env").write_text("DISCORD_TOKEN=your token here")
    assert (await setup(form.format(TOKEN)))[0] == 0
    assert (home / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
@pytest.mark.parametrize(("mode", "is_named"), [(0o644, True), (0o640, False), (0o600, False)])
async def test_a_token_that_the_host_saved_for_all_to_read_is_named(setup, home, mode, is_named):
    (home / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    (home / ".env").chmod(mode)
    status, said = await setup()
    assert (status, "chmod 600 .env" in said) == (0, is_named)
    assert (home / ".env").stat().st_mode & 0o777 == mode  # a service's own user may need it


async def test_a_save_that_fails_leaves_the_token_nowhere(setup, home):
    (home / ".env").mkdir()
    status, said = await setup(TOKEN)
    assert (status, "Cannot write" in said) == (2, True)
    assert list(home.rglob("*")) == [home / ".env"]


async def test_a_link_that_the_host_has_taken_away_stays_away(setup, door):
    door.application |= {"description": "Ours", "icon": "ours"}
    await setup(TOKEN)
    assert door.changes == []


async def test_a_wrong_token_is_asked_for_again_and_never_saved(setup, home):
    status, said = await setup("", "two words", "the-client-secret")
    assert status == 2
    assert "Discord refused that token" in said
    assert "the-client-secret" not in said
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("command", ["setup", "run"])
async def test_with_no_terminal_and_no_token_it_exits_with_2(home, command):
    status, said = await hearts(command, redirection="< /dev/null")
    assert status == 2
    assert "DISCORD_TOKEN is not set" in said


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_the_first_run_asks_without_echo_and_goes_on_to_connect(door, home, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    ours, theirs = os.openpty()
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "run"),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    shown = bytearray()
    loop, has_asked = asyncio.get_running_loop(), asyncio.Event()

    def read():
        shown.extend(os.read(ours, 4096))
        if b"Paste the token" in shown:
            has_asked.set()

    loop.add_reader(ours, read)
    try:
        async with asyncio.timeout(PATIENCE):
            await has_asked.wait()
            os.write(ours, f"{TOKEN}\n".encode())
            await door.identified.wait()
    finally:
        bot.kill()
        await bot.wait()
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert TOKEN.encode() not in shown
    assert b"Add the bot to a server" in shown
    assert TOKEN in (home / ".env").read_text()
