"""The `charsmith` command. Each subcommand imports what is slow to load only when it runs."""

import typer

from bot.cli import characters, demo, rulesets

app = typer.Typer(
    help="A Discord bot that builds rules-legal tabletop characters and keeps their XP.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(characters.check)
app.command("print")(characters.print_sheet)
app.add_typer(rulesets.app, name="ruleset")
