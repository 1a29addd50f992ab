"""Screens for house rules and a server's own games."""

from bot.usecases.house import House, HouseRule
from bot.usecases.rulesets import Installed, Proposal
from cogs.kit.numbers import stat_phrases
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, bold, fit, length, page_of, paginate, plain
from cogs.kit.widgets import (
    DANGER,
    MENU_SIZE,
    SUCCESS,
    Form,
    Part,
    Screen,
    button,
    confirmation,
    field,
    menu,
    option,
    pager,
    row,
)
from core_rules import limits
from core_rules.game import Game
from core_rules.house_rules import shown
from core_rules.names import counted, listed

_BODY_ROOM = 3600
_RULES_ON_A_PAGE = 15
# What tables change most comes first.
_ORDER = (
    "budget",
    "starting_xp",
    "derived_follow_upgrades",
    "doubled_skill",
    "caps",
    "range",
    "prices",
    "options",
)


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


def house_screen(house: House, page: int = 0) -> Screen:
    game = house.game
    ordered = sorted(house.rules, key=lambda rule: _ORDER.index(rule.setting.kind))
    pages = paginate(ordered, _BODY_ROOM, lambda rule: length(_rule_line(rule)) + 1, _RULES_ON_A_PAGE)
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
        *map(_rule_line, rules),
        menu(Route.HOUSE_RULE(game.id, page), "Change a setting…", options),
        pager(Route.HOUSE, game.id, page=page, pages=len(pages)),
        row(button("Reset all", Route.ASK_RESET(game.id), DANGER, enabled=changed)),
    )


def house_rule_form(game: Game, rule: HouseRule, page: int) -> Form:
    setting = rule.setting
    hint = f"Leave it blank for the default, {shown(setting.value)}."
    hint += " Type none for no limit." * setting.may_be_none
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
    game = sample.game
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
        f"Dice check: {'yes' if game.check else 'none'} · Trackers: {len(game.trackers)}",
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


def removal_question(game: Game, bundled: Game | None) -> Screen:
    after = (
        f"The bundled {plain(bundled.name)} takes its place."
        if bundled
        else "No new characters can be made in it."
    )
    lines = [
        f"### Remove {plain(game.name)}?",
        f"{after} Existing ones stay readable on the version that they have.",
    ]
    return confirmation(lines, Route.UNINSTALL(game.id))
