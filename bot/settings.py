"""What a host can configure, from the environment or a .env file."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import HostError

ENV_FILE = Path(".env")
TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications and pick your application, or create one.
  2. Under Bot, press Reset Token and copy it. The client secret and public key are not the token.
  3. Put DISCORD_TOKEN=<the token> in the environment, or in a file named .env in this folder.
A token in the environment wins over one in .env. To try Charsmith without one: charsmith demo"""


def data_folder() -> Path:
    return user_data_path("charsmith", appauthor=False)


def _numbers(value: object) -> object:
    return re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CHARSMITH_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="discord_token")
    database_url: str = Field(
        default_factory=lambda: f"sqlite:///{data_folder() / 'charsmith.db'}",
        validation_alias="database_url",
        repr=False,
    )
    backup_folder: Path | None = None
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_numbers)] = None
    http_port: int | None = Field(default=None, ge=0, le=65535)
    http_host: str = "127.0.0.1"
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"],
        BeforeValidator(lambda level: str(level).strip().upper()),
    ] = "INFO"
    costly_per_minute: int = Field(default=20, ge=1)
    privacy_url: str | None = Field(default=None, pattern=r"^https?://\S{1,500}$")

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        ids = self.shard_ids
        if ids is not None and not (0 < len(ids) == len({n for n in ids if 0 <= n < self.shard_count})):
            raise ValueError(
                "CHARSMITH_SHARD_IDS must list numbers from 0 to CHARSMITH_SHARD_COUNT - 1, each once"
            )
        return self

    @property
    def own_shards(self) -> list[int]:
        return self.shard_ids or list(range(self.shard_count))

    def require_token(self) -> str:
        """The token, without the quotes or "Bot " prefix that are often pasted with it."""
        pasted = self.discord_token.get_secret_value() if self.discord_token else ""
        token = pasted.strip().strip("\"'").removeprefix("Bot ").strip()
        if not token:
            raise HostError(f"DISCORD_TOKEN is not set.\n{TOKEN_STEPS}")
        if not re.fullmatch(r"[!-~]+", token):
            raise HostError(f"DISCORD_TOKEN holds spaces or characters that no token has.\n{TOKEN_STEPS}")
        return token


def load_settings() -> Settings:
    """The host's settings, or what to do about each one that is wrong."""
    try:
        return Settings()
    except (OSError, UnicodeError) as error:
        why = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise HostError(
            f"Cannot read {ENV_FILE.absolute()}: {why}. Save it as UTF-8 text that this user may read."
        ) from None
    except ValidationError as invalid:
        lines = [
            ": ".join([*(variable_of(str(name)) for name in each["loc"][:1]), each["msg"]])
            for each in invalid.errors()
        ]
        heading = "A setting is wrong. Correct or remove it, in the environment or in .env:"
        raise HostError("\n  - ".join([heading, *lines]).replace("Value error, ", "")) from None


def variable_of(field: str) -> str:
    return str(Settings.model_fields[field].validation_alias or f"CHARSMITH_{field}").upper()
