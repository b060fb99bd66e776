"""The real process, behind a local proxy and before a certificate that nobody trusts."""

import shutil
import ssl
import subprocess

import pytest

from tests.bot.front_door import TOKEN, FrontDoor
from tests.bot.local_proxy import LocalProxy
from tests.bot.program import hearts, line_with, run_until_connected, started

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out root.pem "
        "-subj /CN=Test -addext subjectAltName=DNS:api.test,DNS:gateway.test,IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "root.pem"


@pytest.fixture
async def secure_door(home, certificate, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, certificate.with_name("key.pem"))
    async with FrontDoor(tls) as door:
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("HEARTS_API_URL", door.api_url.replace("http:", "https:"))
        monkeypatch.setenv("HEARTS_GATEWAY_URL", door.gateway_url.replace("ws:", "wss:"))
        yield door


@pytest.fixture
async def proxy(secure_door, certificate, monkeypatch):
    """The only way to a Discord whose names nothing else can resolve."""
    async with LocalProxy(secure_door.port) as proxy:
        proxy.credentials = "ada:sécret/word"
        monkeypatch.setenv("HTTPS_PROXY", f"http://ada:s%C3%A9cret%2Fword@{proxy.address}")
        monkeypatch.setenv("HEARTS_API_URL", "https://api.test/api/v10")
        monkeypatch.setenv("HEARTS_GATEWAY_URL", "wss://gateway.test/gateway")
        monkeypatch.setenv("HEARTS_LOG_LEVEL", "debug")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        yield proxy


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_requests_and_the_gateway_go_through_the_proxy(proxy, secure_door, command):
    status, said = await (run_until_connected(secure_door) if command == "run" else hearts(command))
    assert status == 0
    assert set(proxy.tunnels) == {"api.test", "gateway.test"}
    for host in proxy.tunnels:
        assert f"{host} go through the proxy http://{proxy.address} (HTTPS_PROXY)" in said
    assert not any(secret in said for secret in ("ada:", "cret"))
    assert secure_door.identifies == (command == "run")


async def test_a_wrong_password_is_tried_once_and_not_shown(proxy):
    proxy.credentials = "ada:another"
    status, said = await hearts("run")
    assert (status, "wants a name and password" in said, "cret" in said) == (2, True, False)
    assert proxy.tunnels == ["api.test"]


async def test_a_proxy_that_blocks_only_the_gateway_is_found_out(proxy):
    proxy.blocked = {"gateway.test"}
    status, said = await hearts("doctor")
    assert status == 2
    assert "Cannot reach Discord at gateway.test" in said
    assert "the proxy refuses with status 403" in said
    async with started("run") as bot:
        assert "ClientHttpProxyError: status 403" in await line_with("Failed to connect", bot)


async def test_a_socks_proxy_is_refused_in_plain_words(proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"socks5://{proxy.address}")
    status, said = await hearts("run")
    assert (status, "names a SOCKS proxy" in said, proxy.tunnels) == (2, True, [])


async def test_the_remedy_for_an_untrusted_certificate_works(secure_door, certificate, home):
    status, said = await hearts("run")
    assert (status, "set SSL_CERT_FILE to that file's path, in .env" in said) == (1, True)
    assert secure_door.requests == []

    (home / ".env").write_text(f"SSL_CERT_FILE={certificate}.mistyped\n")
    status, said = await hearts("doctor")
    assert (status, "SSL_CERT_FILE should be the path" in said) == (2, True)

    (home / ".env").write_text(f"SSL_CERT_FILE={certificate}\n")
    assert (await hearts("doctor"))[0] == 0
    assert (await run_until_connected(secure_door))[0] == 0


async def test_a_certificate_for_another_name_gets_other_advice(proxy, monkeypatch):
    monkeypatch.setenv("HEARTS_API_URL", "https://other.test/api/v10")
    _, said = await hearts("doctor")
    assert ("It is for another name" in said, "SSL_CERT_FILE" in said) == (True, False)


async def test_the_log_gives_the_remedy_when_only_the_gateway_is_untrusted(
    secure_door, monkeypatch
):
    async with FrontDoor() as plain_door:
        monkeypatch.setenv("HEARTS_API_URL", plain_door.api_url)
        async with started("run") as bot:
            await line_with("Failed to connect", bot)
            assert b"SSL_CERT_FILE" in await bot.stdout.readline()
