"""A sheet's roll controls: menus in which one pick is one roll."""

from dataclasses import replace
from typing import Any

from discord import SelectOption, ui

from bot.usecases.play.rolls import Offered, RollMenu
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, page_of
from cogs.kit.widgets import (
    MENU_SIZE,
    PRIMARY,
    SECONDARY,
    Part,
    Screen,
    button,
    field,
    menu,
    option,
    pager,
    row,
)
from cogs.rolls.settings import RollSettings
from core_rules.dice.expression import Edge
from core_rules.text.cleaning import fold

_MENUS_ON_A_PAGE = 5


def panel_screen(rolls: RollMenu, settings: RollSettings, page: int = 0) -> Screen:
    """The stats to pick from and, under them, the terms of the next roll."""
    character, offered = rolls.character, rolls.offered
    prompt = "Pick a stat to roll it."
    if settings.held:
        first = rolls.find(settings.held).stat
        offered = [each for each in offered if each.stat.check is first.check]
        prompt = f"Pick a stat to add to {bold(first.name)}, or roll it alone."
    elif any(each.stat.check.two_stats for each in offered):
        prompt = "Pick a stat to roll. You can then add a second."
    pages = chunks(_menus_of(offered), _MENUS_ON_A_PAGE)
    menus, page = page_of(pages, page)
    state = (character.id, settings.packed, page)
    who_sees = "Only you will see the roll." if character.npc else "Everyone here will see the roll."
    if settings.to_gm:
        who_sees = "Only you and the GMs will see it."
    return Screen(
        f"### Roll for {bold(character.name)}\n{prompt}",
        *(menu(Route.ROLL(*state), title, options) for title, options in menus),
        pager(Route.ROLLS, character.id, settings.packed, page=page, pages=len(pages)),
        f"{_terms_line(settings)}-# {who_sees}",
        _edge_row(rolls, settings, page),
        row(
            button(_terms_title(rolls), Route.ASK_ROLL_TERMS(*state)),
            _secret_button(character.id, settings, page),
        ),
        _last_row(character.id, settings, page),
    )


def _menus_of(offered: list[Offered]) -> list[tuple[str, list[SelectOption]]]:
    """A titled menu for each check's stats, or as many as they need."""
    menus = []
    for name, stats in _grouped(offered).items():
        if len(stats) <= MENU_SIZE:
            menus.append((name, list(map(_option, stats))))
            continue
        for run in chunks(sorted(stats, key=lambda each: fold(each.stat.name)), MENU_SIZE):
            menus.append((f"{name}, {_start(run[0])} to {_start(run[-1])}", list(map(_option, run))))
    return menus


def _grouped(offered: list[Offered]) -> dict[str, list[Offered]]:
    """By check. Untrained stats go last and apart, so that they do not bury those that a player uses."""
    trained_checks = {each.stat.check.name for each in offered if each.dice}
    by_check: dict[str, list[Offered]] = {}
    untrained: dict[str, list[Offered]] = {}
    for each in offered:
        check = each.stat.check
        if each.dice or check.name not in trained_checks:
            by_check.setdefault(check.name, []).append(each)
        else:
            untrained.setdefault("Untrained", []).append(each)
    return by_check | untrained


def _start(offered: Offered) -> str:
    """As on the spine of a dictionary: a phone shows only about 25 characters of a menu's title."""
    return offered.stat.name[:3].strip()


def _option(offered: Offered) -> SelectOption:
    return option(offered.stat.label, offered.stat.handle, offered.dice or "Asks for a skill score")


def _terms_line(settings: RollSettings) -> str:
    terms = []
    if settings.difficulty is not None:
        terms.append(f"Difficulty **{settings.difficulty}**")
    if settings.bonus:
        terms.append(f"bonus {bold(f'+{settings.bonus}' if settings.bonus.isdecimal() else settings.bonus)}")
    if settings.edge:
        terms.append(f"**{settings.edge}**")
    if not terms:
        return ""
    return f"Next roll: {' · '.join(terms)}\n"


def _edge_row(rolls: RollMenu, settings: RollSettings, page: int) -> Part:
    if not any(each.stat.check.advantage for each in rolls.offered):
        return None
    buttons = []
    for edge in Edge:
        is_on = settings.edge is edge
        switched = replace(settings, edge=None if is_on else edge)
        custom_id = Route.ROLLS(rolls.character.id, switched.packed, page)
        buttons.append(button(edge.capitalize(), custom_id, PRIMARY if is_on else SECONDARY))
    return row(*buttons)


def _secret_button(character_id: int, settings: RollSettings, page: int) -> ui.Button[Any]:
    custom_id = Route.ROLLS(character_id, replace(settings, to_gm=not settings.to_gm).packed, page)
    return button("To the GM", custom_id, PRIMARY if settings.to_gm else SECONDARY)


def _last_row(character_id: int, settings: RollSettings, page: int) -> Part:
    if not settings.held:
        return row(button("Back", Route.SHEET(character_id, 0)))
    return row(
        button("Roll it alone", Route.ROLL(character_id, settings.packed, page), PRIMARY),
        button("Cancel", Route.ROLLS(character_id, replace(settings, held="").packed, page)),
    )


def _takes_difficulty(rolls: RollMenu) -> bool:
    return any(each.stat.check.takes_difficulty for each in rolls.offered)


def _terms_title(rolls: RollMenu) -> str:
    return "Difficulty, bonus" if _takes_difficulty(rolls) else "Bonus"


def terms_form(rolls: RollMenu, settings: RollSettings, page: int) -> Form:
    """Asks for the Difficulty and the bonus of the next roll."""
    custom_id = Route.ROLL_TERMS(rolls.character.id, settings.packed, page)
    return Form("The next roll", custom_id, *_term_fields(settings, _takes_difficulty(rolls)))


def skill_form(rolls: RollMenu, settings: RollSettings, page: int) -> Form:
    """Asks for the skill score that the held stat lacks, and rolls it."""
    stat = rolls.find(settings.held).stat
    skill = field("skill", "Skill score", most=7, hint="The sheet has none for this roll.", required=True)
    custom_id = Route.ROLL_WITH_SKILL(rolls.character.id, settings.packed, page)
    terms = _term_fields(settings, stat.check.takes_difficulty)
    return Form(f"Roll {stat.name}", custom_id, skill, *terms, opener="Type the skill score")


def _term_fields(settings: RollSettings, with_difficulty: bool) -> list[ui.Label[Any]]:
    fields = []
    if with_difficulty:
        difficulty = "" if settings.difficulty is None else str(settings.difficulty)
        fields.append(field("difficulty", "Difficulty", difficulty, most=7, hint="If you know it."))
    fields.append(
        field(
            "bonus",
            "Bonus",
            settings.bonus,
            most=24,
            hint="Such as 2, -1 or 1d4. In a pool, a number of dice.",
        )
    )
    return fields
