"""The demo's own controls, through the requests that its page makes."""

import socket
from contextlib import asynccontextmanager

import aiohttp
from yarl import URL

from tests.bot.program import hearts, line_with, started


@asynccontextmanager
async def visited(*words):
    async with started("demo", "--no-browser", *words) as demo:
        url = URL((await line_with("http://", demo)).split()[-1])
        headers = {"X-Simcord-Capability": url.fragment}
        async with aiohttp.ClientSession(url.origin(), headers=headers) as session:
            yield url, session
        demo.terminate()
        await demo.wait()


async def post(session, path, **body):
    async with session.post(path, json=body, raise_for_status=True) as response:
        return await response.json()


async def test_a_visitor_chooses_the_port_sees_dms_and_skips_ahead(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, said = await hearts("demo", "--no-browser", "--port", port)
        assert (status, f"Cannot use port {port}" in said) == (2, True)
    async with visited("--port", port) as (url, session):
        assert url.port == port
        assert "/controls.js" in await (await session.get("/")).text()
        page = await post(session, "/api/pages")
        assert "Moderator" in str(page["viewers"])

        async def seen():
            headers = {"X-Simcord-Context": page["context"]["id"]}
            return await (await session.get("/api/state", headers=headers)).json()

        assert "Challenge over" not in str(await seen())
        await post(session, "/api/action", kind="demo", skip=7 * 24 * 3600)
        await post(session, "/api/action", kind="demo", skip=3600)
        assert "Challenge over" in str(await seen())
        await post(session, "/api/action", kind="demo", show="dms")
        assert (await seen())["channel"]["guildId"] is None
