"""The local server catches what it claims to, so that the other tests can fail."""

import aiohttp
import pytest

from tests.wire.server import LocalDiscord, Permission, Request, Trouble
from tests.wire.server.limits import RateLimitedError
from tests.wire.server.world import APPLICATION_ID, BOT_TOKEN, COMPONENTS_V2, EPHEMERAL

QUIET = {"allowed_mentions": {"parse": []}}
HELLO = QUIET | {"content": "Hello"}
PRIVATE = HELLO | {"flags": EPHEMERAL}


class Caller:
    """Makes requests by hand, with none of a library's good manners."""

    def __init__(self, discord, session):
        self.discord, self._session = discord, session
        self.channel, self.user = discord.add_channel(), discord.add_user("Ada")
        self.messages = f"/channels/{self.channel.id}/messages"
        discord.commands["ping"] = {"id": "1", "integration_types": [0], "contexts": [0, 1]}

    async def call(self, verb, path, payload=None, token=BOT_TOKEN, **more):
        url, headers = self.discord.api_url + path, {"Authorization": f"Bot {token}"}
        async with self._session.request(verb, url, json=payload, headers=headers, **more) as reply:
            self.headers = reply.headers
            is_json = reply.content_type == "application/json"
            self.body = await reply.json() if is_json else {}
            return reply.status, self.body.get("code")

    async def post(self, payload=HELLO):
        return await self.call("POST", self.messages, payload)

    def ping(self):
        interaction = self.discord.command(self.user, self.channel, "ping")
        interaction.was_hindered = False  # as if a gateway had delivered it
        return interaction

    async def answer(self, interaction, kind=4, data=PRIVATE):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return await self.call("POST", path, {"type": kind, "data": data})

    async def edit_reply(self, interaction, which="@original"):
        path = f"/webhooks/{APPLICATION_ID}/{interaction.token}/messages/{which}"
        return await self.call("PATCH", path, HELLO)


@pytest.fixture
async def caller():
    async with LocalDiscord() as discord, aiohttp.ClientSession() as session:
        yield Caller(discord, session)


def button(custom_id="a", label="A"):
    return {"type": 2, "style": 2, "custom_id": custom_id, "label": label}


def row(*parts):
    return {"type": 1, "components": list(parts)}


def text(length=1):
    return {"type": 10, "content": "x" * length}


def v2(*components):
    return QUIET | {"flags": COMPONENTS_V2, "components": list(components)}


def select(options):
    return {"type": 3, "custom_id": "s", "options": [{"label": "A"}] * options}


GALLERY = {"type": 12, "items": [{"media": {"url": "attachment://table.png"}}]}
BAD_MESSAGES = {
    "no allowed_mentions": {"content": "Hello"},
    "an empty message": QUIET,
    "over 2,000 characters of content": QUIET | {"content": "x" * 2001},
    "over 5 rows": HELLO | {"components": [row(button(str(n))) for n in range(6)]},
    "V2 components without the flag": HELLO | {"components": [text()]},
    "content or embeds in a V2 message": v2(text()) | {"content": "Hello"},
    "over 40 components": v2({"type": 17, "components": [text()] * 40}),
    "over 4,000 characters of text": v2(text(2000), text(2001)),
    "an empty text display": v2(text(0)),
    "a row that is empty or over 5 wide": v2(row(*(button(str(n)) for n in range(6)))),
    "a repeated custom_id": v2(row(button()), row(button())),
    "a custom_id over 100 characters": v2(row(button("x" * 101))),
    "a label over 80 characters": v2(row(button(label="x" * 81))),
    "a select that is empty or over 25 options": v2(row(select(26))),
    "an unknown emoji": v2(row(button() | {"emoji": {"id": "7"}})),
    "a reference to a file that is not attached": v2(GALLERY),
    "a nonce over 25 characters": HELLO | {"nonce": "x" * 26},
}


@pytest.mark.parametrize("breach", BAD_MESSAGES)
async def test_a_message_that_breaks_a_rule_is_refused_and_recorded(caller, breach):
    assert await caller.post(BAD_MESSAGES[breach]) == (400, 50035)
    assert caller.discord.breaches == [f"post_message: {breach}"]
    assert caller.channel.messages == {}


async def test_a_message_at_every_limit_is_accepted(caller):
    widest = row(*(button(str(n) * 100, "x" * 80) for n in range(5)))
    payload = v2(widest, row(select(25)), *[text(125)] * 32)
    assert await caller.post(payload) == (200, None)


async def test_the_v2_flag_cannot_be_removed(caller):
    await caller.post(v2(text()))
    await caller.call("PATCH", f"{caller.messages}/{caller.body['id']}", HELLO | {"flags": 0})
    assert caller.discord.breaches == ["edit_message: the V2 flag removed"]


async def test_an_interaction_is_acknowledged_once_and_within_three_seconds(caller):
    prompt, late, ignored = caller.ping(), caller.ping(), caller.ping()
    late.made_at = ignored.made_at = late.made_at - 3.01
    assert await caller.answer(prompt) == (204, None)
    assert await caller.answer(prompt) == (400, 40060)
    assert await caller.answer(late) == (404, 10062)
    assert caller.discord.breaches == ["answer: acknowledged twice", "answer: acknowledged late"]
    assert caller.discord.neglected() == [late, ignored]


async def test_a_token_works_from_its_answer_for_fifteen_minutes_on_its_own_messages(caller):
    interaction = caller.ping()
    assert await caller.edit_reply(interaction) == (404, 10015)
    await caller.answer(interaction)
    assert await caller.edit_reply(interaction) == (200, None)
    await caller.post()
    assert await caller.edit_reply(interaction, caller.body["id"]) == (404, 10008)
    interaction.made_at -= 15 * 60
    assert await caller.edit_reply(interaction) == (401, 50027)
    assert len(caller.discord.breaches) == 3


async def test_the_bot_token_cannot_edit_an_ephemeral_message(caller):
    await caller.answer(interaction := caller.ping())
    path = f"{caller.messages}/{interaction.original.id}"
    assert await caller.call("PATCH", path, HELLO) == (404, 10008)
    assert caller.channel.seen_by() == []


async def test_a_private_follow_up_turns_public_after_a_public_deferral(caller):
    await caller.answer(interaction := caller.ping(), kind=5, data={})
    await caller.call("POST", f"/webhooks/{APPLICATION_ID}/{interaction.token}", PRIVATE)
    assert [message.text for message in caller.channel.seen_by()] == ["Hello"]
    assert caller.discord.breaches == ["follow_up: a private message shown to everyone"]


@pytest.mark.parametrize(("is_enforced", "messages"), [(True, 1), (False, 2)])
async def test_only_an_enforced_nonce_is_sent_once(caller, is_enforced, messages):
    for _ in range(2):
        await caller.post(HELLO | {"nonce": "1", "enforce_nonce": is_enforced})
    assert len(caller.channel.messages) == messages


async def test_a_file_needs_attach_files(caller):
    caller.channel.permissions &= ~Permission.ATTACH
    form = aiohttp.FormData({"payload_json": '{"allowed_mentions": {}}'})
    form.add_field("files[0]", b"picture", filename="table.png")
    assert await caller.call("POST", caller.messages, data=form) == (403, 50013)


async def test_an_archived_thread_refuses_edits_until_a_message_reopens_it(caller):
    await caller.post()
    path = f"{caller.messages}/{caller.body['id']}"
    caller.channel.is_archived = True
    assert await caller.call("PATCH", path, HELLO) == (400, 50083)
    await caller.post()
    assert await caller.call("PATCH", path, HELLO) == (200, None)


async def test_a_wrong_bot_token_is_refused(caller):
    assert await caller.call("GET", "/users/@me", token="wrong") == (401, 0)


async def test_the_sixth_message_in_a_channel_gets_a_429_that_is_not_a_ban(caller):
    statuses = [(await caller.post())[0] for _ in range(6)]
    assert statuses == [200] * 5 + [429]
    assert "Via" in caller.headers
    assert 0 < caller.body["retry_after"] <= 5
    assert caller.discord.overruns == ["post_message: over the channel limit"]


@pytest.mark.parametrize(
    ("as_bot", "spacing", "allowed", "name"),
    [(True, 0.001, 50, "global"), (False, 0.1, 5, "token"), (False, 1, 30, "token-minute")],
)
async def test_each_limit_admits_exactly_its_number(caller, as_bot, spacing, allowed, name):
    limits, interaction = caller.discord.limits, None if as_bot else caller.ping()
    *fitting, extra = (
        Request("any", None, interaction, as_bot, at=n * spacing) for n in range(allowed + 1)
    )
    for request in fitting:
        limits.spend(request)
    with pytest.raises(RateLimitedError, match=f"^{name}$"):
        limits.spend(extra)


@pytest.mark.parametrize(("trouble", "landed"), [(Trouble.DROPPED, 0), (Trouble.ANSWER_LOST, 1)])
async def test_a_broken_connection_may_or_may_not_have_delivered(caller, trouble, landed):
    caller.discord.faults.plan(trouble, "post_message", caller.channel)
    with pytest.raises(aiohttp.ClientConnectionError):
        await caller.post()
    assert len(caller.channel.messages) == landed


async def test_the_gateway_refuses_a_privileged_intent(caller):
    url = caller.discord.gateway_url
    async with aiohttp.ClientSession() as session, session.ws_connect(url) as socket:
        await socket.receive()
        await socket.send_json({"op": 2, "d": {"token": BOT_TOKEN, "intents": 1 << 15}})
        assert (await socket.receive()).data == 4014
    assert caller.discord.breaches == ["identify: a privileged intent"]
