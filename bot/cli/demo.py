"""`charsmith demo`."""

import asyncio
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import UNREADABLE, host_errors_end_it, read_file, refusals_end_it
from bot.errors import HostError
from bot.settings import data_folder
from core_rules import limits


def demo(
    ruleset: Annotated[
        Path | None, typer.Option(help="A game file or an add-on to install and play.")
    ] = None,
    database: Annotated[
        Path | None, typer.Option(help="The SQLite file. Default: demo.db in your data folder.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1. Default: any free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Try the real bot in a browser, with no Discord account."""

    def announce(url: str) -> None:
        typer.echo(f"The demo is running at {url}\nPress Ctrl-C to stop. Characters are kept in {path}")
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)

    path = database or data_folder() / "demo.db"
    with host_errors_end_it(), refusals_end_it(ruleset or path, UNREADABLE):
        if find_spec("simcord") is None:
            raise HostError(
                'The demo needs its extra. In the checkout, run make demo, or: pip install ".[demo]"'
            )
        from bot.demo.stage import serve

        game_file = None
        if ruleset:
            game_file = read_file(ruleset, limits.GAME_FILE_BYTES)
        asyncio.run(serve(path, port, game_file, announce))
