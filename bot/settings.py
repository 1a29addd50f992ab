"""What a host can configure, from the environment or a .env file."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def data_folder() -> Path:
    return user_data_path("charsmith", appauthor=False)


def _numbers(value: object) -> object:
    return re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CHARSMITH_",
        env_file=".env",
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
        if self.shard_ids is not None and not set() < set(self.shard_ids) <= set(range(self.shard_count)):
            raise ValueError("CHARSMITH_SHARD_IDS must list numbers from 0 to CHARSMITH_SHARD_COUNT - 1")
        return self
