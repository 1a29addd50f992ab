"""`charsmith ruleset`."""

import json
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from bot.cli.sheet_text import sheet_text
from bot.cli.terminal import ILLEGAL, bullets, load_games, refusals_end_it
from core_rules.engine.game import Game
from core_rules.files.add_on_file import add_on_schema
from core_rules.files.game_file import bundled_games, bundled_sources, starter_source
from core_rules.files.short_forms import GameFile
from core_rules.rulebook.differences import differences
from core_rules.rulebook.trial import try_out
from core_rules.text.names import pick

app = typer.Typer(help="Work with game files.", no_args_is_help=True)


@app.command()
def check(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="TOML game files and add-ons.")],
) -> None:
    """Check files as /ruleset upload does. Exits 0 if accepted, 1 if not, 2 if one cannot be opened."""
    games: dict[str, Game] = {}
    for each in load_games(paths, ILLEGAL):
        game = each.game
        if each.add_on:
            changes = differences(games.get(game.id) or bundled_games()[game.id], game)
            typer.echo(
                bullets(f"{each.path}: {each.add_on.name} extends {game.name} with no mistakes.", changes)
            )
        else:
            typer.echo(f"{each.path}: {game.name} ({game.id}) has no mistakes.")
        for caution in each.cautions:
            typer.echo(f"Worth a look: {caution}")
        games[game.id] = game
    for game in games.values():
        trial = try_out(game, Random(0))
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
def schema(add_on: Annotated[bool, typer.Option("--add-on", help="The schema of add-ons.")] = False) -> None:
    """Print the JSON Schema of game files, for editors."""
    keys = add_on_schema() if add_on else GameFile.model_json_schema()
    typer.echo(json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **keys}, indent=2))
