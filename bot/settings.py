"""Settings, from the environment or `.env`."""

from pathlib import Path

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HEARTS_", env_file=".env", extra="ignore", populate_by_name=True
    )

    discord_token: SecretStr = Field(validation_alias="DISCORD_TOKEN")
    database: Path = Path("hearts.db")
    pace: float = Field(default=1.0, ge=0, le=10)
    api_url: str | None = None
    gateway_url: str | None = None
