import re

import discord
import pytest

from engine.store.standings import titles
from tests.end_to_end.test_erasing import dump, forget

NONE = discord.Permissions.none()


@pytest.fixture
def role(club, mo):  # a new role goes below the others
    return club.guild.create_role("Champion", permissions=NONE)


@pytest.fixture
def mo(club):
    return club.member("Mo", manage_guild=True, manage_roles=True)


async def crown(club, member):
    def award(db):
        query = "INSERT OR IGNORE INTO members (place_id, user_id, name) VALUES (?, ?, 'x')"
        db.execute(query, (club.guild.id, member.id))
        titles.award(db, titles.Title(club.guild.id, club.now, "", member.id, 4))

    await club.services.database.write(award)
    await club.skip(3600)


def wearers(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return [key for key, it in members.items() if role.id in it.role_ids]


async def test_the_role_moves_with_each_title_and_goes_when_it_is_stopped(club, mo, role):
    ada, ben = club.members(2)
    await crown(club, ada)
    setting = await mo.command("hearts-admin champions", role=role)
    await club.wait(1)
    assert wearers(club, role) == [ada.id]
    await club.restart()
    await crown(club, ben)
    assert wearers(club, role) == [ben.id]
    await mo.tap(setting, "Stop giving")
    await club.wait(1)
    assert wearers(club, role) == []


async def test_a_forgotten_champion_loses_it_and_nobody_inherits_it(club, mo, role):
    ada, ben = club.members(2)
    await mo.command("hearts-admin champions", role=role)
    await crown(club, ada)
    await crown(club, ben)
    await forget(ben)
    await club.wait(1)
    assert wearers(club, role) == []
    assert str(ben.id) not in dump(club)


async def test_a_role_with_any_power_or_out_of_the_managers_reach_is_refused(club, mo, role):
    async def answer(member, chosen):
        return (await member.command("hearts-admin champions", role=chosen)).text

    mighty = club.guild.create_role("Mighty", permissions=discord.Permissions(kick_members=True))
    assert "permissions of its own" in await answer(mo, mighty)
    assert "cannot be given" in await answer(mo, club.guild.default_role)
    assert "could not give" in await answer(club.member("Jo", manage_guild=True), role)
    club.guild.create_text_channel(
        "staff", overwrites={role: discord.PermissionOverwrite(view_channel=True)}
    )
    await club.wait(1)
    assert "permissions of its own" in await answer(mo, role)


async def test_a_role_that_gains_power_is_not_given_and_that_is_reported_once(club, mo, role):
    (ada,) = club.members(1)
    await mo.command("hearts-admin champions", role=role)
    club.env.backend.edit_role(club.guild.id, role.id, {"permissions": 8})
    await crown(club, ada)
    await club.skip(3600)
    assert wearers(club, role) == []
    (report,) = mo.dms
    assert "**Champion** has permissions" in report.text
    assert "⚠️" in (await mo.command("hearts-admin champions")).text


async def test_manage_roles_is_asked_for_only_once_a_role_is_named(club, mo, role):
    own = club.guild.me.top_role
    without = discord.Permissions(own.permissions.value) & ~discord.Permissions(manage_roles=True)
    club.env.backend.edit_role(club.guild.id, own.id, {"permissions": without.value})
    await club.wait(1)
    assert "Manage Roles" not in (await mo.command("hearts-admin champions")).text
    answer = await mo.command("hearts-admin champions", role=role)
    asked = discord.Permissions(int(re.search(r"permissions=(\d+)", answer.text)[1]))
    assert asked.manage_roles
