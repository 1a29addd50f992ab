"""The `charsmith` command. Each subcommand imports what is slow to load only when it runs."""

import io
import sys

import typer

from bot.cli import characters, db, demo, doctor, rulesets, run

app = typer.Typer(
    help="A Discord bot that builds rules-legal tabletop characters and keeps their XP.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _escape_what_cannot_be_printed() -> None:
    # Output that is redirected on Windows is in a code page such as cp1252, which lacks most letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


app.command()(run.run)
app.command()(demo.demo)
app.command()(doctor.doctor)
app.command()(characters.check)
app.command("print")(characters.print_sheet)
app.add_typer(rulesets.app, name="ruleset")
app.add_typer(db.app, name="db")
