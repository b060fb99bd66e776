from cogs.words import for_locale

GERMAN = for_locale("de")


async def test_a_servers_setting_changes_its_live_messages_and_no_private_one(club):
    ada, mo = club.member("Ada"), club.member("Mo", manage_guild=True)
    lobby = await ada.start()
    sign_up = await ada.command("hearts tournament")
    assert "now in Deutsch" in (await mo.command("hearts-admin language", language="de")).text
    await club.wait(1)
    assert GERMAN("Join") in lobby.labels
    assert GERMAN("Join") in sign_up.labels
    assert "3 Durchgänge" in sign_up.text
    assert "Refresh" in (await ada.command("hearts hand")).labels

    await club.restart()
    assert GERMAN("Join") in (await mo.start()).labels
    assert "now in English" in (await mo.command("hearts-admin language", language="auto")).text
    assert "Leaderboard" in (await ada.command("leaderboard")).text
