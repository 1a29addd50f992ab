"""`charsmith doctor`."""

import asyncio
from typing import Annotated

import typer

_COLUMN = 9


def doctor(
    offline: Annotated[bool, typer.Option("--offline", help="Do not ask Discord about the token.")] = False,
) -> None:
    """Check the settings, database, free disk, fonts and token. Exits 1 if something needs fixing."""
    if not asyncio.run(_report(online=not offline)):
        raise typer.Exit(1)


async def _report(*, online: bool) -> bool:
    """Print each finding as it comes. Says whether there was no problem."""
    from bot.host.doctor import Grade, findings

    healthy = True
    async for finding in findings(online=online):
        text = finding.text.replace("\n", "\n" + " " * 2 * _COLUMN)
        typer.echo(f"{finding.grade:<{_COLUMN}}{finding.topic:<{_COLUMN}}{text}")
        if finding.grade is Grade.PROBLEM:
            healthy = False
    return healthy
