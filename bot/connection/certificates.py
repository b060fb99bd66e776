"""Which certificates are trusted, and what a host can do about one that is not."""

import os
import ssl
import sys
from contextlib import suppress
from pathlib import Path

from bot.errors import SetupError
from bot.settings import env_file, typed_values

VARIABLE = "SSL_CERT_FILE"
_NOT_YET_VALID, _EXPIRED, _WRONG_NAME, _WRONG_ADDRESS = 9, 10, 62, 64  # OpenSSL's codes


def export_setting() -> None:
    """Pass the variable from `.env` to OpenSSL, which reads it when aiohttp is imported."""
    # An unreadable .env is reported with the settings, and a wrong path when a certificate fails.
    with suppress(SetupError, ValueError):
        if path := (
            env_file.tidy(os.environ.get(VARIABLE, ""))
            or env_file.read(env_file.ENV_FILE).values.get(VARIABLE)
        ):
            os.environ[VARIABLE] = path
            os.environ[VARIABLE] = str(typed_values.expanded(Path(path)))


def remedy(error: Exception) -> str:
    """Say what to do about a certificate that failed its check."""
    code = getattr(error, "verify_code", None)
    if code in (_NOT_YET_VALID, _EXPIRED):
        return "It is out of date by this machine's clock. Check the date and time."
    if code in (_WRONG_NAME, _WRONG_ADDRESS):
        return (
            "It is for another name. Check HEARTS_API_URL and HEARTS_GATEWAY_URL if they are set, "
            "and whether the network wants you to sign in."
        )
    if (path := os.environ.get(VARIABLE)) and not _holds_certificates(path):
        return f"{VARIABLE} should be the path of a readable file of certificates in PEM form."
    # The environment wins over .env, so a line there may not be enough.
    place = "the environment, or in .env if the environment has none" if path else ".env"
    install = (
        "run Install Certificates.command in Python's folder under Applications"
        if sys.platform == "darwin"
        else "update the system's root certificates (on Linux, the package ca-certificates)"
    )
    return (
        "If a proxy, a firewall or an antivirus inspects your traffic, save its root certificate "
        f"as a PEM file and set {VARIABLE} to that file's path, in {place}. "
        f"Otherwise {install}."
    )


def _holds_certificates(path: str) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except OSError:
        return False
    return True
