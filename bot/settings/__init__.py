"""What a host can set, from the environment or `.env`.

Each field's description finishes the sentence "NAME should be …".
"""

import os
import re
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)
from yarl import URL

from bot.settings import env_file, typed_values

PREFIX = "HEARTS_"


def variable(field: str) -> str:
    """Return the name that a host knows a field by."""
    return "DISCORD_TOKEN" if field == "discord_token" else PREFIX + field.upper()


class DatabaseSettings(BaseSettings):
    """The settings that backing up and restoring need, which do not include the token."""

    model_config = SettingsConfigDict(extra="ignore", hide_input_in_errors=True)

    database: Path = Field(
        Path("hearts.db"),
        description="the path of a file, such as hearts.db, with no $VARIABLE that is not set",
    )
    backups: Path | None = Field(
        None, description="the path of a folder, such as backups, with no $VARIABLE that is not set"
    )

    @field_validator("database")
    @classmethod
    def _name_a_file(cls, path: Path) -> Path:
        if str(path) == ":memory:":
            raise ValueError("not a file")
        as_typed = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's can raise)
        traces = [as_typed, Path(f"{as_typed}-wal")]
        traces += [as_typed.parent / "backups"] * typed_values.has_variable(path.parent)
        if typed_values.has_variable(path) and any(map(os.path.exists, traces)):
            return as_typed  # the games are in a folder that is really called `$HOME`
        return typed_values.expanded(path)

    @field_validator("backups")
    @classmethod
    def _name_a_folder(cls, path: Path | None) -> Path | None:
        if path and str(path).lower() in ("off", "no", "none", "false", "0"):
            raise ValueError("backups have no switch")
        return path and typed_values.expanded(path)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        *_: PydanticBaseSettingsSource,
        **__: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Let arguments win over the environment, and that over `.env`. Empty means not set."""
        environment = env_file.exported()
        saved = env_file.read(env_file.ENV_FILE).values
        values = {
            field: value
            for field in settings_cls.model_fields
            if (value := environment.get(variable(field)) or saved.get(variable(field)))
        }
        return init_settings, InitSettingsSource(settings_cls, values)


class Settings(DatabaseSettings):
    discord_token: SecretStr = Field(
        description="the bot's token alone: one long word of letters, digits, dots and dashes"
    )
    pace: float = Field(
        1.0, ge=0, le=10, description="a number of seconds from 0 to 10, such as 1 or 0.5"
    )
    table_limit: int | None = Field(None, ge=1, description="a whole number, such as 500")
    owner_alerts: bool = Field(True, description="true or false")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error"
    )
    metrics_port: int | None = Field(
        None, ge=1, le=65535, description="a port from 1 to 65535, such as 9464, or empty for off"
    )
    metrics_host: str = Field(
        "127.0.0.1",
        pattern=r"^([\w-]{1,63}(\.[\w-]{1,63})*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$",
        description="an address of this machine with no port, such as 127.0.0.1 or 0.0.0.0",
    )
    api_url: str | None = Field(None, description="an address like https://discord.com/api/v10")
    gateway_url: str | None = Field(None, description="an address like wss://gateway.discord.gg")

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, pasted: SecretStr) -> SecretStr:
        token = pasted.get_secret_value()
        for prefix in (r"discord_token\s*=", r"bot\s", ""):
            token = re.sub(rf"(?i)^{prefix}", "", env_file.tidy(token))
        if not re.fullmatch(r"[!-~]+", token):  # it must fit in an HTTP header
            raise ValueError("not a token")
        return SecretStr(token)

    @field_validator("table_limit", "metrics_port", mode="before")
    @classmethod
    def _whole_number(cls, typed: object) -> object:
        return typed_values.whole_number(typed)

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> str:
        return str(level).lower()

    @field_validator("api_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        return url and _address(url, "http", "https").rstrip("/")

    @field_validator("gateway_url")
    @classmethod
    def _socket_address(cls, url: str | None) -> str | None:
        return url and _address(url, "ws", "wss", "http", "https")


def _address(text: str, *schemes: str) -> str:
    url = URL(text)
    if url.scheme not in schemes or not url.host or url.user or re.search(r"\s", text):
        raise ValueError("not an address")
    url.host.encode("idna")  # raises a ValueError now rather than at the first request
    return text
