import pytest

FULL = "as many games as I can"


@pytest.fixture
def other_settings():
    return {"table_limit": 2}


async def fill(club, private=True):
    hosts = [club.member(name) for name in ("Ada", "Ben")]
    return hosts, [await host.start(private=private) for host in hosts]


@pytest.mark.parametrize("command", ["hearts start", "hearts daily", "hearts learn"])
async def test_past_the_limit_a_new_table_is_refused_until_one_ends(club, command):
    (ada, _), _ = await fill(club)
    cy = club.member("Cy")
    assert FULL in (await cy.command(command)).text
    await ada.command("hearts leave")
    assert FULL not in (await cy.command(command)).text
    assert len(await club.services.seating.tables_of(cy.id)) == 1


async def test_tables_under_way_can_still_be_joined_and_dealt(club):
    (ada, _), (lobby, _) = await fill(club, private=False)
    await club.member("Cy").tap(lobby, "Join")
    await ada.tap(lobby, "Deal")
    table = await club.table(1)
    assert (table.people, table.stage) == (2, "playing")


async def test_a_game_is_not_dropped_for_a_new_one_that_would_be_refused(club):
    cy = club.member("Cy")
    await club.deal([cy])
    await club.wait(121)
    await fill(club)
    assert FULL in (await cy.tap(await cy.start(), "Drop it")).text
    assert (await club.table(1)).stage == "playing"


async def test_idle_tables_do_not_count(club):
    await fill(club)
    await club.wait(121)
    assert FULL not in (await club.member("Cy").start()).text


async def test_a_tournament_waits_for_room_and_the_host_is_warned_once(club, caplog):
    await fill(club)
    organiser = club.member("Org")
    sign_up = await organiser.command("hearts tournament")
    assert "at least 4" in (await organiser.tap(sign_up, "Start")).text
    for number in range(4):
        await club.member(f"Player{number}").tap(sign_up, "Join")
    for _ in range(2):
        assert FULL in (await organiser.tap(sign_up, "Start")).text
    assert caplog.messages.count("New tables are refused while 2 are in play") == 1
    await club.wait(121)
    await organiser.tap(sign_up, "Start")
    assert (await club.services.tournaments.get(1)).phase == "playing"
