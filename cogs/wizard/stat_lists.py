"""A step's stats in parts that fit a menu, with each group kept together."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from discord import ui

from bot.usecases.wizard.state import Wizard, handle_of
from cogs.kit.routes import Route
from cogs.kit.text import chunks, paginate
from cogs.kit.widgets import MENU_SIZE, Part, button, menu, option
from core_rules.creation.scoring import Scoring
from core_rules.schema.fields import Stat
from core_rules.text.phrases import listed

OWN_GROUP = "Your own"
# A menu of sections keeps room for the ways to those before and after it.
_SECTIONS_IN_A_MENU = MENU_SIZE - 2
# With more sections than this, a page of ticks shows one at a time.
_MOST_MENUS = 2
_LONGEST_ON_A_PHONE = 22  # of a closed menu's text


class Section(NamedTuple):
    title: str
    stats: Sequence[Stat]


def group_of(scoring: Scoring, stat: Stat) -> str:
    if stat.id in scoring.evaluation.own:
        return OWN_GROUP
    return scoring.step.group_of(stat.id)


def payers_of(scoring: Scoring, stat: Stat) -> str:
    """Such as "For Any skills", if only some of the step's pools can pay for it."""
    pools = scoring.offers.only_for.get(stat.id)
    return f"For {listed([pool.name for pool in pools], 'or', most=2)}" if pools else ""


def groups(scoring: Scoring) -> list[Section]:
    """The stats on offer by group, with those that only lesser pools pay for last. A title may be blank."""

    def title_of(stat: Stat) -> str:
        return " · ".join(filter(None, [payers_of(scoring, stat), group_of(scoring, stat)]))

    in_order = sorted(scoring.offered, key=lambda stat: payers_of(scoring, stat))
    return [Section(title, list(stats)) for title, stats in groupby(in_order, title_of)]


def sections(scoring: Scoring) -> list[Section]:
    """The stats on offer, a menu's worth at a time."""
    parts = []
    for group in groups(scoring):
        if group.title and len(group.stats) <= MENU_SIZE:
            parts.append(group)
            continue
        menus = ceil(len(group.stats) / MENU_SIZE)
        for chunk in chunks(group.stats, ceil(len(group.stats) / menus)):
            parts.append(Section(_title_of_part(group.title, chunk), chunk))
    found = []
    for some in paginate(parts, MENU_SIZE, lambda part: len(part.stats)):
        stats = [stat for part in some for stat in part.stats]
        found.append(Section(", ".join(part.title for part in some), stats))
    return found


def _title_of_part(group: str, stats: Sequence[Stat]) -> str:
    """After a group's name, a phone has room only for initials."""
    first, last = stats[0].name, stats[-1].name
    if group and first[0] < last[0]:
        first, last = first[0], last[0]
    return ": ".join(filter(None, [group, f"{first} to {last}"]))


def open_section(wizard: Wizard) -> Sequence[Stat]:
    """The stats of the section that holds the stat in hand."""
    if not is_long(wizard):
        return [stat for group in groups(wizard.scoring) for stat in group.stats]
    every = sections(wizard.scoring)
    return every[_place_of_open(wizard, every)].stats


def in_view(wizard: Wizard) -> Sequence[Stat]:
    """The stats that the page's menus list: those found by a search, or else the open section."""
    return wizard.found[:MENU_SIZE] or open_section(wizard)


def shows_one_section(wizard: Wizard) -> bool:
    """For a page of ticks, whether there are too many sections to give each a menu."""
    return is_long(wizard) and len(sections(wizard.scoring)) > _MOST_MENUS


def sections_in_view(wizard: Wizard) -> list[Section]:
    """For a page of ticks, the stats of each menu. One that stands alone needs no title."""
    if wizard.found or not is_long(wizard) or shows_one_section(wizard):
        return [Section("", in_view(wizard))]
    return sections(wizard.scoring)


def far_section_menu(wizard: Wizard) -> Part:
    """For a page of ticks, the way to the sections that have no menu in view."""
    if not (wizard.found or shows_one_section(wizard)):
        return None
    return section_menu(wizard, Route.FOCUS(wizard.character.id, wizard.token()))


def _place_of_open(wizard: Wizard, every: Sequence[Section]) -> int:
    """With nothing in hand, a level opens on the last group that the main points pay for: the newest."""
    scoring = wizard.scoring
    wanted = [wizard.draft.focus]
    if wizard.draft.levelling and scoring.step.kind == "list":
        firsts = [group.stats[0] for group in reversed(groups(scoring))]
        wanted += [stat.id for stat in firsts if not payers_of(scoring, stat)]
    places = {stat.id: place for place, section in enumerate(every) for stat in section.stats}
    return next((places[key] for key in wanted if key in places), 0)


def is_long(wizard: Wizard) -> bool:
    """Whether the stats take more than one menu."""
    return len(wizard.scoring.offered) > MENU_SIZE


def find_button(wizard: Wizard) -> ui.Button[ui.LayoutView] | None:
    if len(wizard.scoring.stats) <= MENU_SIZE:
        return None
    return button("Find", Route.ASK_FIND(wizard.character.id, wizard.token()))


def search_note(wizard: Wizard) -> str:
    """Says so if a search found more than a menu can list."""
    if len(wizard.found) <= MENU_SIZE:
        return ""
    return f"-# The closest {MENU_SIZE} of {len(wizard.found):,} found. Type more to narrow it down."


def section_menu(wizard: Wizard, custom_id: str) -> Part:
    """For a long list or a search, a menu whose values name the first stat of each section."""
    if not (is_long(wizard) or (wizard.found and wizard.scoring.offered)):
        return None
    every = sections(wizard.scoring)
    shown = _place_of_open(wizard, every)
    first = shown - shown % _SECTIONS_IN_A_MENU
    end = first + _SECTIONS_IN_A_MENU
    is_named = not wizard.found and len(every[shown].title) <= _LONGEST_ON_A_PHONE
    options = []
    for place in range(max(first - 1, 0), min(end + 1, len(every))):
        title = every[place].title
        if place < first:
            title = f"‹ Earlier parts: {title}"
        elif place == end:
            title = f"› More parts: {title}"
        value, hint = handle_of(every[place].stats[0].id), f"Part {place + 1} of {len(every)}"
        options.append(option(title, value, hint, chosen=place == shown and is_named))
    placeholder = "Back to the whole list…" if wizard.found else f"Part {shown + 1} of {len(every)}. Turn to…"
    return menu(custom_id, placeholder, options)
