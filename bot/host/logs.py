"""The log of a running bot: one stream on standard error, with no secrets in it."""

import logging
import os
import re
from collections.abc import Iterable

from bot.settings import Settings
from bot.storage.connections.urls import passwords

_HIDDEN = "[hidden]"
# For 15 minutes, whoever holds an interaction's token can answer as the bot.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class Redacting(logging.Formatter):
    """Works on the finished text, so that arguments and tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", text)


def start_logging(settings: Settings) -> None:
    secrets = [settings.require_token(), os.environ.get("PGPASSWORD", ""), *passwords(settings.database_url)]
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Below WARNING, the libraries log what players type and every statement.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    if level == logging.DEBUG:
        logging.getLogger("discord").setLevel(logging.INFO)
    logging.getLogger("discord.shard").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """A dropped connection is retried every few seconds, and its traceback tells a host nothing."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg = f"{record.getMessage()} ({type(error).__name__}: {error})"
        record.args = record.exc_info = None
    return True
