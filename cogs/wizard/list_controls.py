"""The menus and buttons on the page of a list."""

from collections.abc import Sequence

from discord import SelectOption

from bot.usecases.wizard.state import Wizard, handle_of
from cogs.kit.routes import Route
from cogs.kit.widgets import MENU_SIZE, Part, button, menu, option, row
from cogs.wizard import entry_facts, own_entries, stat_facts, stat_lists
from cogs.wizard.score_controls import random_button, score_menu, typing_button
from cogs.wizard.stat_lists import Section
from core_rules.creation.scoring import Scoring
from core_rules.engine.steps.stats import StatStep
from core_rules.schema.fields import Stat
from core_rules.text.phrases import first_sentence


def list_controls(wizard: Wizard, step: StatStep, in_hand: Stat | None) -> tuple[list[Part], list[Part]]:
    """What takes entries, changes the one in hand, and reads; then what waits behind More."""
    sections = stat_lists.sections_in_view(wizard)
    write_in, find = row(own_entries.write_in_button(wizard)), row(stat_lists.find_button(wizard))
    controls = [
        stat_lists.far_section_menu(wizard),
        *(_catalogue_menu(wizard, step, section) for section in sections),
        _raising_menu(wizard, step),
        _level_control(wizard, step, in_hand),
        None if step.all_stats else write_in,
        own_entries.edit_buttons(wizard) if in_hand else None,
    ]
    extras: list[Part] = []
    # Four menus would push what is left to spend off a phone's screen.
    (controls if len(sections) == 1 else extras).extend(
        _reading_menu(wizard, step, each) for each in sections
    )
    (controls if stat_lists.shows_one_section(wizard) else extras).append(find)
    if step.all_stats:
        controls.append(write_in)
        extras += [typing_button(wizard), random_button(wizard)]
    return controls, extras


def _catalogue_menu(wizard: Wizard, step: StatStep, section: Section) -> Part:
    """The entries of a section, ticked if taken, with the locked ones last."""
    scoring = wizard.scoring
    stats = [stat for stat in section.stats if _is_for_ticking(scoring, step, stat)]
    with_group = len({step.group_of(stat.id) for stat in stats}) > 1
    unlocked: list[SelectOption] = []
    locked: list[SelectOption] = []
    for stat in stats:
        lock, price = entry_facts.lock(scoring, stat), entry_facts.price(scoring, step, stat)
        hint = stat_facts.hint(
            scoring, stat, lock, stat_facts.origin(scoring, stat), price, with_group=with_group
        )
        is_taken = scoring.evaluation.chosen[stat.id] != 0
        (locked if lock else unlocked).append(option(step.name_within(stat), stat.id, hint, chosen=is_taken))
    custom_id = Route.TAKE(wizard.character.id, wizard.token())
    placeholder = f"{section.title or 'Tick those you want'}…"
    return menu(custom_id, placeholder, unlocked + locked, most=MENU_SIZE, least=0)


def _is_for_ticking(scoring: Scoring, step: StatStep, stat: Stat) -> bool:
    """What came with another answer is already held. It is there only if it can be taken once more."""
    evaluation = scoring.evaluation
    if stat.id in evaluation.own:
        return False
    if evaluation.chosen[stat.id] or not evaluation.values[stat.id]:
        return True
    return step.has_levels(stat.id) and not step.labels


def _raising_menu(wizard: Wizard, step: StatStep) -> Part:
    """Where levels have names, such as Expertise, the entries that can go up one."""
    scoring, values = wizard.scoring, wizard.scoring.evaluation.values
    if not step.labels:
        return None
    stats = [stat for stat in scoring.offered if values[stat.id] and scoring.can_raise(stat)][:MENU_SIZE]
    levels = [step.written(values[stat.id] + 1) for stat in stats]
    options = []
    for stat, level in zip(stats, levels, strict=True):
        # With the level in its value, the same pick from an old panel raises nothing twice.
        value = f"{handle_of(stat.id)}:{scoring.evaluation.chosen[stat.id] + 1}"
        options.append(option(f"{stat.name} to {level}", value, stat_facts.hint(scoring, stat)))
    placeholder = f"Raise to {levels[0]}…" if len(set(levels)) == 1 else "Raise by a level…"
    return menu(
        Route.RAISE_ENTRIES(wizard.character.id, wizard.token()), placeholder, options, most=MENU_SIZE
    )


def _reading_menu(wizard: Wizard, step: StatStep, section: Section) -> Part:
    """Takes an entry in hand, and changes nothing."""
    scoring, options = wizard.scoring, []
    for stat in section.stats:
        title = entry_facts.title(scoring, step, stat)
        options.append(option(title, handle_of(stat.id), first_sentence(stat.description)))
    part = section.title.rpartition(": ")[2]
    placeholder = f"Read: {part}…" if part else _reading_words(step, section.stats)
    return menu(Route.FOCUS(wizard.character.id, wizard.token()), placeholder, options)


def _reading_words(step: StatStep, stats: Sequence[Stat]) -> str:
    if not step.all_stats:
        return "Edit or remove one…"
    if not step.labels and any(step.has_levels(stat.id) for stat in stats):
        return "Read, or set quantity…" if step.definition.gear else "Read or change one…"
    return "Read about one…"


def _level_control(wizard: Wizard, step: StatStep, stat: Stat | None) -> Part:
    """Named levels are raised in a menu of their own, so for those it is only a way down."""
    if stat is None or not step.has_levels(stat.id):
        return None
    if step.labels and wizard.scoring.evaluation.values[stat.id] < 2:
        return None
    if levels := score_menu(wizard):
        return levels
    custom_id = Route.ASK_NUMBERS(wizard.character.id, wizard.token(), handle_of(stat.id))
    return row(button("Set the quantity" if step.definition.gear else "Set the level", custom_id))
