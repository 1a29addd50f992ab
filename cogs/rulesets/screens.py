"""Screens for listing, uploading and removing a server's games."""

from collections.abc import Iterator, Sequence

from discord import ui

from bot.games.library import Listing
from bot.usecases.games.new_versions import Losses, Preview
from bot.usecases.games.rulesets import Installed, Removal
from bot.usecases.games.uploads import Proposal
from cogs.kit.numbers import choice_lines, stat_phrases
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, Room, bold, clip, fit, length, plain
from cogs.kit.widgets import RED, SUCCESS, Screen, button, confirmation, done, download, refusal, row
from cogs.rulesets.house_screens import game_menu
from core_rules.engine.game import Game
from core_rules.play.sheet import Sheet
from core_rules.rulebook.add_ons import AddOn
from core_rules.text.phrases import counted, listed
from core_rules.wording.checks import dice_in_brief

_BODY_ROOM = 3600
_SAMPLE_ROOM = 1500
_REASON_ROOM = 200


def games_screen(games: list[Installed]) -> Screen:
    """Every game on the server, with a way into its house rules."""
    return Screen(
        "## Games",
        fit(_game_lines(games), _BODY_ROOM, where=" in the menu"),
        ui.Separator(),
        "`/ruleset export` gives a file to start from. `/ruleset upload` installs a game or an add-on.",
        game_menu([each.game for each in games]),
    )


def _game_lines(games: list[Installed]) -> list[str]:
    lines = []
    for installed in games:
        lines.append(_game_line(installed))
        for add_on in installed.add_ons:
            line = f"- Add-on: {plain(add_on.name)}"
            if reasons := installed.misfits.get(add_on.id):
                line += f". ⚠️ Set aside until it fits again: {plain(clip(reasons[0], _REASON_ROOM))}"
            lines.append(line)
    return lines


def _game_line(installed: Installed) -> str:
    facts = [installed.game.id, "uploaded" if installed.uploaded else "bundled"]
    if not installed.offered:
        facts.append("not offered")
    if installed.house_rules:
        facts.append(counted(installed.house_rules, "house rule"))
    return f"{bold(installed.game.name)}\n-# {plain(' · '.join(facts))}"


def proposal_screen(proposal: Proposal) -> Screen:
    """What a checked file would install, with its Confirm."""
    preview, room = proposal.preview, Room()
    summary = room.take("\n".join(_summary(preview)))
    # Discord keeps the bottom of a message in view, so what needs a decision comes last.
    decisions = room.take("\n".join(_decisions(preview)))
    return Screen(
        summary,
        room.fit(_sample_lines(preview.trial.sample), _SAMPLE_ROOM),
        decisions,
        row(button("Confirm", Route.INSTALL(proposal.ticket), SUCCESS), button("Cancel", Route.DISMISS())),
    )


def _sample_lines(sample: Sheet | None) -> list[str]:
    if sample is None:
        return []
    lines = ["### A sample character", *choice_lines(sample)]
    for section in sample.sections:
        rows = [each for each in section.rows if each.value or not each.is_blank]
        if rows:
            lines.append(f"{plain(section.title)}: {fit(stat_phrases(rows), 300, ' · ')}")
    return lines


def _summary(preview: Preview) -> Iterator[str]:
    game = preview.game
    yield f"## Install {plain(game.name)}?\n-# {plain(game.id)} · no mistakes found"
    yield f"Steps: {plain(listed([step.name for step in game.steps], most=8))}"
    yield f"For sale: {plain(listed([each.name for each in game.upgrades], most=4) or 'nothing')}"
    yield f"Dice: {_dice(game)}"
    yield f"Counters: {plain(listed([each.name for each in game.counters], most=4) or 'none')}"


def change_lines(preview: Preview) -> Iterator[str]:
    if preview.changes:
        yield "### What changes"
        yield _bullets(preview.changes, 700)
    elif preview.replaces:
        yield "### What changes\nNothing changes for players."
    if preview.overruled:
        yield "### Your house rules still apply\n-# The file's value → yours. `/ruleset house` changes them."
        yield _bullets(preview.overruled, 400)
    if preview.trial.cautions:
        yield "### ⚠️ Worth a look"
        yield _bullets(preview.trial.cautions, 700)


def _decisions(preview: Preview) -> Iterator[str]:
    yield from change_lines(preview)
    if preview.replaces:
        replaced = plain(preview.replaces)
        yield (
            f"**This replaces {replaced}.** Its characters keep their scores until `/character update`, "
            "which drops whatever was removed. To rename something, give it its old `id`."
        )
    yield from loss_lines(preview)


def loss_lines(preview: Preview) -> Iterator[str]:
    if preview.lost_pools:
        names = plain(listed(preview.lost_pools, most=3))
        yield f"⚠️ What characters spent from {names} will count against no pool, as none is like it."
    if preview.drops_house_rules:
        yield "⚠️ Some of your house rules do not fit this version, and will be dropped."
    yield from _set_aside_lines(preview.losses)


def _set_aside_lines(losses: Losses) -> Iterator[str]:
    if losses.add_ons:
        yield "⚠️ These add-ons will no longer fit, and are set aside until they do:"
        yield _bullets([f"{name}: {clip(why, _REASON_ROOM)}" for name, why in losses.add_ons.items()], 500)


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
    return ", ".join(dict.fromkeys(map(dice_in_brief, game.checks))) or "none"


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


def source_screen(name: str, data: bytes, wanted: Listing | AddOn | None) -> Screen:
    """A file to download."""
    what = "A small game to start your own from; its comments explain each part."
    if isinstance(wanted, AddOn):
        what = "The add-on's file. Any server that has its game can install it."
    elif wanted:
        what = "The game's file, without your house rules or add-ons. "
        what += "With another `id` and `name` it becomes a new game."
    return download(f"{what}\nEdit it in any text editor, then send it with `/ruleset upload`.", name, data)


def removal_question(removal: Removal, losses: Losses, has_changed: bool) -> Screen:
    game, bundled, dropped = removal.rules.file, removal.bundled, losses.house_rules
    after = "No new characters can be made in it. Existing ones play on, at today's prices and caps."
    if bundled:
        after = f"The bundled {plain(bundled.name)} takes its place. Existing characters keep their scores."
    lines = [f"### Remove {plain(game.name)}?", after]
    if dropped:
        warning = f"⚠️ This drops {counted(len(dropped), 'house rule')} for good:"
        lines += [warning, _bullets(dropped, 1500)]
    if removal.rules.add_ons and not bundled:
        names = listed([each.name for each in removal.rules.add_ons])
        lines.append(f"⚠️ Its add-ons are removed with it: {plain(names)}.")
    lines += _set_aside_lines(losses)
    if has_changed:
        lines.append("**The game may have changed since you were asked, so nothing is removed yet.**")
    return confirmation(lines, Route.UNINSTALL(game.id, removal.rules.stamp))
