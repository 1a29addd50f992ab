"""Screens for house rules."""

from collections.abc import Iterator
from itertools import groupby

from discord import SelectOption

from bot.games.library import Listing
from bot.usecases.games.house_rule_pages import Found, HouseRule, Page
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import (
    DANGER,
    MENU_SIZE,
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
from core_rules.engine.game import Game
from core_rules.rulebook.add_ons import AddOn
from core_rules.rulebook.settings import shown

_PAGES_WORTH_A_SEARCH = 4


def which_game_screen(games: list[Listing]) -> Screen:
    """For /ruleset house with no game named."""
    return Screen("## House rules\nFor which game?", game_menu(games))


def game_menu(games: list[Listing]) -> Part:
    """Opens a game's house rules."""
    options = [option(game.name, game.id) for game in games[:MENU_SIZE]]
    return menu(Route.OPEN_HOUSE(), "Set house rules for…", options)


def house_screen(page: Page) -> Screen:
    """A page of settings, with a menu that changes one."""
    options = [_option(rule) for rule in page.rules]
    note = "Its file lets nothing be changed."
    if page.rules:
        note = "-# Each is at its default unless marked ✏️. Finished characters keep their scores."
    hint = ""
    if page.pages >= _PAGES_WORTH_A_SEARCH:
        hint = f"-# `/ruleset house game:{page.game_id} find:…` finds a setting by name."
    return Screen(
        f"## House rules for {plain(page.game_name)}",
        note,
        *_under_headings(page.rules),
        hint,
        menu(Route.HOUSE_RULE(page.game_id, page.number), "Change a setting…", options),
        _add_on_buttons(page.add_ons),
        pager(Route.HOUSE, page.game_id, page=page.number, pages=page.pages),
        row(button("Reset all", Route.ASK_RESET(page.game_id), DANGER, enabled=bool(page.changed))),
    )


def found_screen(found: Found) -> Screen:
    """The settings that a search found, with a menu that changes one."""
    note = ""
    if found.total > len(found.rules):
        note = f"-# The first {len(found.rules)} of {found.total:,}. Add a word to narrow the search."
    return Screen(
        f"## House rules for {plain(found.game_name)}",
        *_under_headings(found.rules),
        note,
        menu(
            Route.HOUSE_RULE(found.game_id, 0), "Change a setting…", [_option(each) for each in found.rules]
        ),
        _add_on_buttons(found.add_ons),
        row(button("All settings", Route.HOUSE(found.game_id, 0))),
    )


def house_rule_form(game: Game, rule: HouseRule, page: int) -> Form:
    """Asks for a setting's new value."""
    setting = rule.setting
    hint = f"Leave it blank for the default, {shown(setting.value)}."
    if setting.may_be_none:
        hint += " Type none for no limit."
    now = "none" if rule.value is None else str(rule.value)
    box = field("value", setting.label, now, most=limits.FORMULA_LENGTH, hint=hint)
    return Form(game.name, Route.HOUSE_TYPED(game.id, setting.token, page), box, opener="Type the new value")


def reset_question(page: Page) -> Screen:
    """Lists what a reset would lose."""
    lines = [f"### Reset the house rules of {plain(page.game_name)}?", *map(_rule_line, page.changed)]
    return confirmation(lines, Route.RESET(page.game_id))


def _add_on_buttons(add_ons: list[AddOn]) -> Part:
    """Each leads to the summary that an upload of it would give."""
    return row(*(button(f"{each.name}…", Route.BUNDLED_ADD_ON(each.extends, each.id)) for each in add_ons))


def _under_headings(rules: list[HouseRule]) -> Iterator[str]:
    for heading, group in groupby(rules, lambda rule: rule.heading):
        yield f"### {heading}"
        yield from map(_rule_line, group)


def _rule_line(rule: HouseRule) -> str:
    line = f"{plain(rule.setting.label)}: {bold(shown(rule.value))}"
    if rule.changed:
        line += f" ✏️ (default {plain(shown(rule.setting.value))})"
    return line


def _option(rule: HouseRule) -> SelectOption:
    """A switch carries its new position, so that picking it twice does not flip it back."""
    setting = rule.setting
    default = f"default {shown(setting.value)}"
    if isinstance(rule.value, bool):
        value = f"{setting.token}:{int(not rule.value)}"
        return option(setting.label, value, f"Switch to {shown(not rule.value)} · {default}")
    return option(setting.label, setting.token, f"Now {shown(rule.value)} · {default}")
