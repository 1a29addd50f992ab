"""A step's stats in parts that fit a menu, with each group kept together."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import SelectOption, ui

from bot.usecases.wizard.state import Wizard
from cogs.kit.text import chunks, paginate
from cogs.kit.widgets import MENU_SIZE, Part, menu, option, row
from core_rules.model.fields import Stat


class Section(NamedTuple):
    title: str
    stats: Sequence[Stat]


def groups(wizard: Wizard) -> list[Section]:
    """The groups of the open step, if it has any."""
    keys = wizard.scoring.step.names
    return [Section(group.name, group.stats) for group in wizard.game.averages if group.stats[0].id in keys]


def sections(wizard: Wizard) -> list[Section]:
    """Every stat of the open step, a menu's worth at a time."""
    found = []
    if step_groups := groups(wizard):
        for some in paginate(step_groups, MENU_SIZE, lambda group: len(group.stats)):
            stats = [stat for group in some for stat in group.stats]
            found.append(Section(", ".join(group.title for group in some), stats))
    else:
        for chunk in chunks(wizard.scoring.step.all_stats, MENU_SIZE):
            found.append(Section(f"{chunk[0].name} to {chunk[-1].name}", chunk))
    return found


def open_section(wizard: Wizard) -> Section:
    """The section that holds the stat in hand."""
    in_hand = wizard.stat_in_hand.id
    return next(each for each in sections(wizard) if any(stat.id == in_hand for stat in each.stats))


def is_long(wizard: Wizard) -> bool:
    """Whether the stats take more than one menu."""
    return len(wizard.scoring.step.all_stats) > MENU_SIZE


def menu_of_several(custom_id: str, placeholder: str, options: list[SelectOption], most: int) -> Part:
    """A menu that takes from one to `most` picks."""
    if not options:
        return None
    most = min(most, len(options))
    return row(ui.Select(custom_id=custom_id, placeholder=placeholder, options=options, max_values=most))


def section_menu(wizard: Wizard, custom_id: str) -> Part:
    """For a long list, a menu whose values are the first stat of each section."""
    if not is_long(wizard):
        return None
    every, shown = sections(wizard), open_section(wizard)
    options = []
    for number, each in enumerate(every, 1):
        chosen = each.stats[0].id == shown.stats[0].id and not wizard.found
        options.append(option(each.title, each.stats[0].id, f"Part {number} of {len(every)}", chosen=chosen))
    return menu(custom_id, "Back to the whole list…", options)
