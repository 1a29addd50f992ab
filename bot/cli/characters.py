"""`charsmith check` and `charsmith print`."""

import asyncio
import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot import pictures
from bot.cli.sheet_text import sheet_text
from bot.cli.terminal import ILLEGAL, UNREADABLE, bullets, load_games, read_file, refusals_end_it
from bot.files.portraits import shrunk
from core_rules import limits
from core_rules.engine.game import Game
from core_rules.errors import Refusal, Unreadable
from core_rules.files.character_file import read_character
from core_rules.files.character_keys import CharacterFile
from core_rules.files.inspection import Inspection
from core_rules.files.report import Report, inspect_offline, report
from core_rules.text.phrases import SLASH

Rulesets = Annotated[
    list[Path] | None,
    typer.Option("--ruleset", help="A game file or an add-on to judge its game's characters by."),
]


def check(
    files: Annotated[list[Path], typer.Argument(help="Character files.")],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each file.")] = False,
    rulesets: Rulesets = None,
) -> None:
    """Print each character's sheet or its problems. Exits 0 if all are legal, 1 if not, 2 if unreadable."""
    games = _load_games(rulesets)
    exit_code = 0
    for path in files:
        try:
            file, inspection = _inspect(path, games)
        except Unreadable as error:
            result = Report(False, [each.replace(SLASH, "/") for each in error.reasons], [], {}, {}, 0)
            text = bullets(f"{path}: unreadable", error.reasons)
            exit_code = UNREADABLE
        else:
            result = report(inspection)
            text = _verdict_text(path, file, inspection)
            if not inspection.verdict.legal:
                exit_code = max(exit_code, ILLEGAL)
        if as_json:
            text = json.dumps(asdict(result))
        typer.echo(text)
    raise typer.Exit(exit_code)


def print_sheet(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A character file.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .pdf or .png to write. Default: a PDF beside FILE."),
    ] = None,
    rulesets: Rulesets = None,
    notes: Annotated[bool, typer.Option("--notes", help="Put the private notes on the card too.")] = False,
) -> None:
    """Draw a character as a printable PDF or a PNG card."""
    target = output or path.with_name(f"{path.stem or 'character'}.pdf")
    with refusals_end_it(path, UNREADABLE):
        file, inspection = _inspect(path, _load_games(rulesets))
        draw = {".pdf": pictures.draw_pdf, ".png": pictures.draw_card}.get(target.suffix.lower())
        if draw is None or target.resolve() == path.resolve():
            raise Refusal("The output must be another file, whose name ends in .pdf or .png.")
        portrait = shrunk(file.portrait)[0] if file.portrait else None
    if inspection.sheet is None or not inspection.verdict.legal:
        typer.echo(_verdict_text(path, file, inspection), err=True)
        raise typer.Exit(ILLEGAL)
    subject = pictures.Subject(file.name, inspection.sheet, "", file.description, file.notes, notes, portrait)
    drawn = asyncio.run(draw(subject))
    try:
        target.write_bytes(drawn)
    except OSError as error:
        typer.echo(f"{target} cannot be written: {error.strerror}.", err=True)
        raise typer.Exit(UNREADABLE) from None
    typer.echo(f"Wrote {target}")


def _load_games(paths: list[Path] | None) -> list[Game]:
    return list({each.game.id: each.game for each in load_games(paths or [])}.values())


def _inspect(path: Path, games: list[Game]) -> tuple[CharacterFile, Inspection]:
    file = read_character(read_file(path, limits.CHARACTER_FILE_BYTES))
    return file, inspect_offline(file, games)


def _verdict_text(path: Path, file: CharacterFile, inspection: Inspection) -> str:
    verdict, sheet = inspection.verdict, inspection.sheet
    warnings = [f"Warning: {warning}" for warning in verdict.warnings]
    if sheet is None or not verdict.legal:
        return bullets(f"{path}: {file.name} is not legal", [*verdict.problems, *warnings])
    heading = bullets(f"{path}: {file.name} is legal in {sheet.made_under.name}", warnings)
    return f"{heading}\n{sheet_text(sheet)}"
