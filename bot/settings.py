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
    """Where this system keeps a user's application data, and so the default database."""
    return user_data_path("charsmith", appauthor=False)


def _split_list(value: object) -> object:
    """A list as a host may type it: `0,1`, `0 1` or `[0, 1]`."""
    if isinstance(value, str):
        return re.findall(r"[^\s,;\[\]]+", value)
    return value


def _upper_case(value: object) -> str:
    return str(value).strip().upper()


class Settings(BaseSettings):
    """Each field is read from the variable that `variable_of` names."""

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
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split_list)] = None
    http_port: int | None = Field(default=None, ge=0, le=65535)
    http_host: str = "127.0.0.1"
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(_upper_case)] = "INFO"
    costly_per_minute: int = Field(default=20, ge=1)
    privacy_url: str | None = Field(default=None, pattern=r"^https?://\S{1,500}$")

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        ids = self.shard_ids
        if ids is None:
            return self
        repeated = len(set(ids)) < len(ids)
        if not ids or repeated or min(ids) < 0 or max(ids) >= self.shard_count:
            raise ValueError(
                "CHARSMITH_SHARD_IDS must list numbers from 0 to CHARSMITH_SHARD_COUNT - 1, each once"
            )
        return self

    @property
    def own_shards(self) -> list[int]:
        """The shards that this process serves."""
        return self.shard_ids or list(range(self.shard_count))

    def require_token(self) -> str:
        """The token, without the quotes or "Bot " prefix that are often pasted with it."""
        pasted = ""
        if self.discord_token:
            pasted = self.discord_token.get_secret_value()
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
    except OSError as error:
        raise _unreadable_file(error.strerror) from None
    except UnicodeError:
        raise _unreadable_file("it is not UTF-8") from None
    except ValidationError as invalid:
        raise HostError(explain_invalid(invalid)) from None


def _unreadable_file(why: str | None) -> HostError:
    remedy = "Save it as UTF-8 text that this user may read."
    return HostError(f"Cannot read {ENV_FILE.absolute()}: {why}. {remedy}")


def explain_invalid(invalid: ValidationError) -> str:
    """A list of the settings that are wrong, by the names that a host knows."""
    lines = ["A setting is wrong. Correct or remove it, in the environment or in .env:"]
    for error in invalid.errors():
        reason = error["msg"].removeprefix("Value error, ")
        if error["loc"]:
            reason = f"{variable_of(str(error['loc'][0]))}: {reason}"
        lines.append(f"  - {reason}")
    return "\n".join(lines)


def variable_of(field: str) -> str:
    """The environment variable that sets a field."""
    return str(Settings.model_fields[field].validation_alias or f"CHARSMITH_{field}").upper()
