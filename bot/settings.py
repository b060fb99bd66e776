"""Settings, from the environment or `.env`."""

from pathlib import Path

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import SetupError

WHERE_TO_GET_A_TOKEN = (
    "Open https://discord.com/developers/applications, choose or create an application, and press "
    "Reset Token on its Bot page.\nPut it in a file named .env as DISCORD_TOKEN=your-token"
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HEARTS_", env_file=".env", extra="ignore", populate_by_name=True
    )

    discord_token: SecretStr = Field(validation_alias="DISCORD_TOKEN")
    database: Path = Path("hearts.db")
    pace: float = Field(default=1.0, ge=0, le=10)
    api_url: str | None = None
    gateway_url: str | None = None


def load(kind: type[Settings]) -> Settings:
    try:
        return kind()
    except ValidationError:
        raise SetupError(f"DISCORD_TOKEN is not set.\n{WHERE_TO_GET_A_TOKEN}") from None
