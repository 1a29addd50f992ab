"""Screens for house rules and a server's own games."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from discord import ui

from bot.usecases.games.house_rule_settings import House, HouseRule
from bot.usecases.games.rulesets import Installed, Proposal
from cogs.kit.numbers import stat_phrases
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, bold, fit, length, page_of, paginate, plain
from cogs.kit.widgets import (
    DANGER,
    MENU_SIZE,
    RED,
    SUCCESS,
    Form,
    Part,
    Screen,
    button,
    confirmation,
    done,
    download,
    field,
    menu,
    option,
    pager,
    refusal,
    row,
)
from core_rules import limits
from core_rules.checks.check import PoolCheck
from core_rules.game.definition import Game
from core_rules.rulebook.house_rules import shown
from core_rules.text.wording import counted, listed

_BODY_ROOM = 3600
# What tables change most comes first.
_HEADINGS = {
    "budget": "New characters",
    "range": "New characters",
    "starting_xp": "New characters",
    "derived_follow_upgrades": "In play",
    "doubled_skill": "In play",
    "caps": "In play",
    "prices": "XP prices",
    "options": "What players may pick",
}
_ROOM_FOR_HEADINGS = 100


def games_screen(games: list[Installed]) -> Screen:
    lines = []
    for each in games:
        facts = [
            each.game.id,
            "uploaded" if each.uploaded else "bundled",
            *["not offered"] * (not each.offered),
        ]
        facts += [counted(each.house_rules, "house rule")] * bool(each.house_rules)
        lines.append(f"{bold(each.game.name)}\n-# {plain(' · '.join(facts))}")
    return Screen(
        "## Games",
        fit(lines, _BODY_ROOM, where=" in the menu"),
        ui.Separator(),
        "`/ruleset export` gives a file to start your own from, and `/ruleset upload` installs it.",
        _game_menu([each.game for each in games]),
    )


def which_game_screen(games: list[Game]) -> Screen:
    return Screen("## House rules\nFor which game?", _game_menu(games))


def _game_menu(games: list[Game]) -> Part:
    return menu(
        Route.OPEN_HOUSE(), "Set house rules for…", [option(game.name, game.id) for game in games[:MENU_SIZE]]
    )


def _rule_line(rule: HouseRule) -> str:
    default = f" ✏️ (default {plain(shown(rule.setting.value))})" if rule.changed else ""
    return f"{plain(rule.setting.label)}: {bold(shown(rule.value))}{default}"


def _house_pages(rules: list[HouseRule]) -> list[list[HouseRule]]:
    """Pages that one menu can hold, breaking between headings where they can."""

    def cost(rule: HouseRule) -> int:
        return length(_rule_line(rule)) + 1

    room, pages = _BODY_ROOM - _ROOM_FOR_HEADINGS, list[list[HouseRule]]()
    for _, group in groupby(rules, _heading):
        for part in paginate(group, room, cost, MENU_SIZE):
            if pages and len(paginate(pages[-1] + part, room, cost, MENU_SIZE)) == 1:
                pages[-1] += part
            else:
                pages.append(part)
    return pages or [[]]


def _heading(rule: HouseRule) -> str:
    return "Discounts" if rule.setting.is_discount else _HEADINGS[rule.setting.kind]


def _under_headings(rules: list[HouseRule]) -> Iterator[str]:
    for heading, group in groupby(rules, _heading):
        yield f"### {heading}"
        yield from map(_rule_line, group)


def house_screen(house: House, page: int = 0) -> Screen:
    game = house.game
    ordered = sorted(
        house.rules, key=lambda rule: (rule.setting.is_discount, list(_HEADINGS).index(rule.setting.kind))
    )
    pages = _house_pages(ordered)
    rules, page = page_of(pages, page)
    options = []
    for rule in rules:
        switch = isinstance(rule.value, bool)
        hint = f"Switch to {shown(not rule.value)}" if switch else f"Now {shown(rule.value)}"
        value = f"{rule.setting.token}:{int(not rule.value)}" if switch else rule.setting.token
        options.append(option(rule.setting.label, value, f"{hint} · default {shown(rule.setting.value)}"))
    changed = any(rule.changed for rule in house.rules)
    return Screen(
        f"## House rules for {plain(game.name)}",
        "-# Each is at its default unless marked ✏️. Finished characters keep their scores."
        if rules
        else "Its file lets nothing be changed.",
        *_under_headings(rules),
        menu(Route.HOUSE_RULE(game.id, page), "Change a setting…", options),
        pager(Route.HOUSE, game.id, page=page, pages=len(pages)),
        row(button("Reset all", Route.ASK_RESET(game.id), DANGER, enabled=changed)),
    )


def house_rule_form(game: Game, rule: HouseRule, page: int) -> Form:
    setting = rule.setting
    hint = f"Leave it blank for the default, {shown(setting.value)}."
    if setting.may_be_none:
        hint += " Type none for no limit."
    now = "none" if rule.value is None else str(rule.value)
    box = field("value", setting.label, now, most=limits.FORMULA_LENGTH, hint=hint)
    return Form(game.name, Route.HOUSE_TYPED(game.id, setting.token, page), box)


def reset_question(house: House) -> Screen:
    lines = [
        f"### Reset the house rules of {plain(house.game.name)}?",
        *(_rule_line(r) for r in house.rules if r.changed),
    ]
    return confirmation(lines, Route.RESET(house.game.id))


def proposal_screen(proposal: Proposal) -> Screen:
    sample, old = proposal.sample, proposal.replaces
    game = sample.made_under
    sold = listed([each.name for each in game.upgrades], most=6) or "nothing"
    summary = [
        f"## Install {plain(game.name)}?\n-# {plain(game.id)} · no mistakes found",
        *(
            [f"**This replaces {plain(old.name)}.** Its characters keep their scores and stay readable."]
            if old
            else []
        ),
        *["⚠️ Some of your house rules do not fit this version, and will be dropped."]
        * proposal.drops_house_rules,
        f"Steps: {plain(listed([step.name for step in game.steps], most=6))}",
        f"For sale: {plain(sold)}",
        f"Dice: {_dice(game)}",
        f"Damage comes off: {plain(listed([gauge.name for gauge in sample.gauges]) or 'nothing')}",
        "### What changes" if proposal.changes else "",
        fit([f"- {plain(change)}" for change in proposal.changes], 700),
    ]
    text = "\n".join(filter(None, [*summary, "### A sample character"]))
    lines = [f"{plain(step)}: {bold(name)}" for step, name in sample.choices]
    lines += [f"{plain(each.title)}: {fit(stat_phrases(each.rows), 500, ' · ')}" for each in sample.sections]
    return Screen(
        text,
        fit(lines, MESSAGE_ROOM - length(text) - 1),
        row(button("Confirm", Route.INSTALL(proposal.ticket), SUCCESS), button("Cancel", Route.DISMISS())),
    )


def mistakes_screen(reasons: Sequence[str]) -> Screen:
    lines = ["### Not installed", "Correct the file, save it and upload it again."]
    text = "\n".join([*lines, *(f"- {plain(reason)}" for reason in reasons)])
    return Screen(text, colour=RED) if length(text) <= MESSAGE_ROOM else refusal(reasons)


def _dice(game: Game) -> str:
    if game.check is None:
        return "none"
    if isinstance(game.check, PoolCheck):
        return f"a pool of d{game.check.sides}"
    return f"{game.check.dice}d{game.check.sides} plus a modifier"


def installed_screen(installed: Installed) -> Screen:
    game = installed.game
    start = f"Players start a character with `/newchar name:… game:{game.id}`."
    return done(
        f"Installed {bold(game.name)}.",
        start if installed.offered else "It is not offered to players yet; `/setup` changes that.",
        "-# `/rules` shows it as they will read it. To change it, edit the file and upload it again.",
    )


def source_screen(name: str, data: bytes, *, starter: bool) -> Screen:
    what = (
        "A small game to start your own from; its comments explain each part."
        if starter
        else "The game's file, without your house rules. With another `id` and `name` it becomes a new game."
    )
    return download(f"{what}\nEdit it in any text editor, then send it with `/ruleset upload`.", name, data)


def removal_question(game: Game, bundled: Game | None) -> Screen:
    after = (
        f"The bundled {plain(bundled.name)} takes its place. Existing characters keep their scores."
        if bundled
        else "No new characters can be made in it. Existing ones play on, at today's prices and caps."
    )
    return confirmation([f"### Remove {plain(game.name)}?", after], Route.UNINSTALL(game.id))
