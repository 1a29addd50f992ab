"""`charsmith ruleset`."""

import json
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from bot.cli.sheet_text import sheet_text
from bot.cli.terminal import ILLEGAL, UNREADABLE, read_file, refusals_end_it
from core_rules import limits
from core_rules.files.game_file import bundled_sources, read_game, starter_source
from core_rules.files.short_forms import GameFile
from core_rules.rulebook.trial import try_out
from core_rules.text.names import pick

app = typer.Typer(help="Work with game files.", no_args_is_help=True)


@app.command()
def check(path: Annotated[Path, typer.Argument(metavar="FILE", help="A TOML game file.")]) -> None:
    """Check a game file as /ruleset upload does. Exits 0 if accepted, 1 if not, 2 if it cannot be opened."""
    with refusals_end_it(path, UNREADABLE):
        data = read_file(path, limits.GAME_FILE_BYTES)
    with refusals_end_it(path, ILLEGAL):
        game = read_game(data)
    trial = try_out(game, Random(0))
    typer.echo(f"{path}: {game.name} ({game.id}) has no mistakes.")
    for caution in trial.cautions:
        typer.echo(f"Worth a look: {caution}")
    if trial.sample:
        typer.echo(f"A sample character:\n{sheet_text(trial.sample)}")


@app.command()
def export(game: Annotated[str | None, typer.Argument(help="A bundled game's id.")] = None) -> None:
    """Print a commented game file: a bundled one, or the small starter."""
    if not game:
        typer.echo(starter_source(), nl=False)
        return
    sources = bundled_sources()
    with refusals_end_it(Path(game), ILLEGAL):
        game_id = pick(game, {key: [key] for key in sources}, "game")
    typer.echo(sources[game_id], nl=False)


@app.command()
def schema() -> None:
    """Print the JSON Schema of game files, for editors."""
    document = {"$schema": "https://json-schema.org/draft/2020-12/schema", **GameFile.model_json_schema()}
    typer.echo(json.dumps(document, indent=2))
