"""`charsmith run`."""

import asyncio
import logging

import typer

from bot.cli.terminal import host_errors_end_it
from bot.errors import HostError, StorageError
from bot.settings import load_settings

log = logging.getLogger(__name__)


def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, until Ctrl-C or SIGTERM."""
    with host_errors_end_it():
        settings = load_settings()
        settings.require_token()
    from bot.host.logs import start_logging
    from bot.host.service import serve

    # From here on every failure goes through the log, which hides secrets; Python's own traceback would not.
    start_logging(settings)
    try:
        asyncio.run(serve(settings))
    except HostError as error:
        log.error("%s", error)
    except StorageError as error:
        log.error("The database refused a write: %s. To find out why, run: charsmith doctor", error)
    except Exception:
        log.exception("Stopped by an unexpected error")
    else:
        return
    raise typer.Exit(1)
