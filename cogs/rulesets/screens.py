"""Screens for listing, uploading and removing a server's games."""

from collections.abc import Iterator, Sequence

from discord import ui

from bot.usecases.games.new_versions import Preview
from bot.usecases.games.rulesets import Installed
from bot.usecases.games.uploads import Proposal
from cogs.kit.numbers import stat_phrases
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, bold, fit, length, plain
from cogs.kit.widgets import RED, SUCCESS, Screen, button, confirmation, done, download, refusal, row
from cogs.rulesets.house_screens import game_menu
from core_rules.checks.explaining import dice_in_brief
from core_rules.game.definition import Game
from core_rules.text.wording import counted, listed

_BODY_ROOM = 3600


def games_screen(games: list[Installed]) -> Screen:
    """Every game on the server, with a way into its house rules."""
    return Screen(
        "## Games",
        fit([_game_line(each) for each in games], _BODY_ROOM, where=" in the menu"),
        ui.Separator(),
        "`/ruleset export` gives a file to start your own from, and `/ruleset upload` installs it.",
        game_menu([each.game for each in games]),
    )


def _game_line(installed: Installed) -> str:
    facts = [installed.game.id, "uploaded" if installed.uploaded else "bundled"]
    if not installed.offered:
        facts.append("not offered")
    if installed.house_rules:
        facts.append(counted(installed.house_rules, "house rule"))
    return f"{bold(installed.game.name)}\n-# {plain(' · '.join(facts))}"


def proposal_screen(proposal: Proposal) -> Screen:
    """What a checked file would install, with its Confirm."""
    sample = proposal.preview.sample
    text = "\n".join([*_summary(proposal.preview), "### A sample character"])
    lines = [f"{plain(step)}: {bold(name)}" for step, name in sample.choices]
    lines += [f"{plain(each.title)}: {fit(stat_phrases(each.rows), 500, ' · ')}" for each in sample.sections]
    return Screen(
        text,
        fit(lines, MESSAGE_ROOM - length(text) - 1),
        row(button("Confirm", Route.INSTALL(proposal.ticket), SUCCESS), button("Cancel", Route.DISMISS())),
    )


def _summary(preview: Preview) -> Iterator[str]:
    sample = preview.sample
    game = sample.made_under
    yield f"## Install {plain(game.name)}?\n-# {plain(game.id)} · no mistakes found"
    if preview.replaces:
        replaced = plain(preview.replaces)
        yield f"**This replaces {replaced}.** Its characters keep their scores and stay readable."
    if preview.drops_house_rules:
        yield "⚠️ Some of your house rules do not fit this version, and will be dropped."
    yield f"Steps: {plain(listed([step.name for step in game.steps], most=6))}"
    yield f"For sale: {plain(listed([each.name for each in game.upgrades], most=6) or 'nothing')}"
    yield f"Dice: {_dice(game)}"
    yield f"Damage comes off: {plain(listed([gauge.name for gauge in sample.gauges]) or 'nothing')}"
    if preview.changes:
        yield "### What changes"
        yield _bullets(preview.changes, 700)
    elif preview.replaces:
        yield "Nothing changes for players."
    if preview.overruled:
        yield "### Your house rules still apply\n-# The file's value → yours. `/ruleset house` changes them."
        yield _bullets(preview.overruled, 400)


def _bullets(lines: list[str], room: int) -> str:
    return fit([f"- {plain(line)}" for line in lines], room)


def mistakes_screen(reasons: Sequence[str]) -> Screen:
    """Why a file was not installed."""
    lines = ["### Not installed", "Correct the file, save it and upload it again."]
    text = "\n".join([*lines, *(f"- {plain(reason)}" for reason in reasons)])
    if length(text) > MESSAGE_ROOM:
        return refusal(reasons)
    return Screen(text, colour=RED)


def _dice(game: Game) -> str:
    return ", ".join(dict.fromkeys(map(dice_in_brief, game.all_checks))) or "none"


def installed_screen(installed: Installed) -> Screen:
    """Says how players get at the new game."""
    game = installed.game
    start = "It is not offered to players yet; `/setup` changes that."
    if installed.offered:
        start = f"Players start a character with `/newchar name:… game:{game.id}`."
    return done(
        f"Installed {bold(game.name)}.",
        start,
        "-# `/rules` shows it as they will read it. To change it, edit the file and upload it again.",
    )


def source_screen(name: str, data: bytes, *, starter: bool) -> Screen:
    """A game file to download."""
    what = "The game's file, without your house rules. With another `id` and `name` it becomes a new game."
    if starter:
        what = "A small game to start your own from; its comments explain each part."
    return download(f"{what}\nEdit it in any text editor, then send it with `/ruleset upload`.", name, data)


def removal_question(game: Game, bundled: Game | None) -> Screen:
    """`bundled` is the game that would take its place."""
    after = "No new characters can be made in it. Existing ones play on, at today's prices and caps."
    if bundled:
        after = f"The bundled {plain(bundled.name)} takes its place. Existing characters keep their scores."
    return confirmation([f"### Remove {plain(game.name)}?", after], Route.UNINSTALL(game.id))
