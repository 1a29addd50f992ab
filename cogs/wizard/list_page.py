"""The page of a step that takes entries from a catalogue, or lets the player write their own."""

from discord import SelectOption

from bot.usecases.wizard.state import Wizard, handle_of
from cogs.kit.routes import Route
from cogs.kit.text import Room, bold, length, plain
from cogs.kit.widgets import AMBER, BLUE, MENU_SIZE, Part, Screen, button, menu, option, row, separator
from cogs.wizard import own_entries, stat_facts, stat_lists
from cogs.wizard.array_page import array_page
from cogs.wizard.frame import Frame, navigation, next_or_skip, small
from cogs.wizard.pools import pools_line
from cogs.wizard.score_controls import fill_buttons, score_menu
from cogs.wizard.score_lines import computed_lines
from core_rules.creation.scoring import Scoring
from core_rules.engine.steps.stats import StatStep
from core_rules.play.sections import sections_of
from core_rules.schema.fields import Stat

_TAKEN_ROOM = 1400


def list_page(wizard: Wizard, step: StatStep, page_number: int) -> Screen:
    """What has been taken, what is left to spend, the entry in hand, and the catalogue."""
    if wizard.placing:
        return array_page(wizard, wizard.placing)
    scoring, frame = wizard.scoring, Frame(wizard)
    room = frame.room
    in_hand = scoring.stat(wizard.draft.focus)
    status = [
        pools_line(scoring, room),
        stat_facts.problem_lines(wizard, scoring.score_problems, room),
        room.take(stat_lists.search_note(wizard)),
    ]
    if not wizard.alerts:
        status.append(room.take(_advice(scoring, step)))
    # An own entry's note was typed a moment ago, and Edit shows it again.
    if in_hand and in_hand.id not in scoring.evaluation.own and not wizard.alerts:
        status.append(room.fit(_about(scoring, step, in_hand), 750))
    is_over = any(balance.left < 0 for balance in scoring.balances)
    taken, computed = _taken(scoring, step, room), computed_lines(wizard, room)
    return frame.screen(
        body=[room.fit([small(step.description)], 620), computed, separator() if computed else None, taken],
        status=status,
        controls=[
            stat_lists.section_menu(wizard, Route.FOCUS(wizard.character.id, wizard.token())),
            _catalogue_menu(wizard, step),
            _reading_menu(wizard, step),
            _level_control(wizard, step, in_hand),
            own_entries.edit_buttons(wizard) if in_hand else None,
            row(own_entries.write_in_button(wizard), stat_lists.find_button(wizard)),
            fill_buttons(wizard) if step.all_stats else None,
        ],
        navigation=navigation(wizard, next_or_skip(wizard, done=stat_facts.is_done(scoring))),
        colour=AMBER if scoring.score_problems or is_over else BLUE,
    )


def _advice(scoring: Scoring, step: StatStep) -> str:
    """An empty list is often legal, but that is not the first thing to say about it."""
    if step.is_touched(scoring.build) and (advice := stat_facts.advice(scoring)):
        return advice
    if step.all_stats:
        return "Tick to take, and untick to drop."
    return "Press **Write your own**."


def _taken(scoring: Scoring, step: StatStep, room: Room) -> str:
    """Each entry that the character has, with what it does while there is room for that."""
    values, own = scoring.evaluation.values, scoring.evaluation.own
    taken = [stat for stat in scoring.stats if values[stat.id] or stat.id in own]
    if not taken:
        return room.take("Nothing taken yet.")
    titles = [bold(_title(scoring, step, stat)) for stat in taken]
    lines, derived = [], _derived_from_each(scoring)
    for title, stat in zip(titles, taken, strict=True):
        facts = [derived.get(stat.id), stat_facts.origin(scoring, stat), _price(scoring, step, stat)]
        facts.append(stat.summary)
        lines.append(" · ".join([f"✓ {title}", *map(plain, filter(None, facts))]))
    if length("\n".join(lines)) <= min(_TAKEN_ROOM, room.left):
        return room.take("\n".join(lines))
    return room.fit(titles, _TAKEN_ROOM, " · ", " in the review")


def _derived_from_each(scoring: Scoring) -> dict[str, str]:
    """What is worked out from each entry alone, such as a skill's level, by the entry's id."""
    if not any(derived.each for derived in scoring.game.derived):
        return {}
    texts = {}
    for section in sections_of(scoring.game, scoring.evaluation):
        if section.step_id == scoring.step.id:
            for entry in section.rows:
                texts[entry.stat.id] = " · ".join(f"{each.stat.name} {each.text}" for each in entry.extras)
    return texts


def _title(scoring: Scoring, step: StatStep, stat: Stat) -> str:
    """The entry's name, with its level or quantity if it has one, and an own entry's link."""
    title, level = stat.name, scoring.evaluation.values[stat.id]
    if stat.id in scoring.evaluation.own and (link := stat_facts.link(scoring, stat)):
        title += f" ({link})"
    if not level or not step.has_levels(stat.id):
        return title
    if step.definition.gear:
        return f"{title} × {level:,}"
    if level in step.labels:
        return f"{title}: {step.written(level)}"
    return f"{title} {step.written(level)}"


def _price(scoring: Scoring, step: StatStep, stat: Stat) -> str:
    """What the entry costs as it is set, or else what taking it would. A single point goes without saying."""
    evaluation = scoring.evaluation
    if not scoring.balances:
        return ""
    if evaluation.chosen[stat.id]:
        cost = step.cost_between(stat.id, 0, evaluation.chosen[stat.id], evaluation)
    elif evaluation.values[stat.id]:
        return ""
    else:
        cost = step.cost_between(stat.id, 0, scoring.first_level(stat), evaluation)
    if cost < 0:
        return f"gives {scoring.points(-cost)}"
    if cost == 1 and step.definition.cost == 1:
        return ""
    return scoring.points(cost)


def _lock(scoring: Scoring, stat: Stat) -> str:
    if not scoring.evaluation.chosen[stat.id] and scoring.evaluation.values[stat.id]:
        return ""
    return stat_facts.lock(scoring, stat, scoring.evaluation.chosen[stat.id] or scoring.first_level(stat))


def _about(scoring: Scoring, step: StatStep, stat: Stat) -> list[str]:
    """All that there is to read about the entry in hand. A problem says why one that is taken is locked."""
    lines = []
    facts = [_price(scoring, step, stat), stat.summary, *scoring.additions(stat)]
    if any(facts):
        lines.append(small(f"{stat.name}: {' · '.join(filter(None, facts))}"))
    if not scoring.evaluation.chosen[stat.id]:
        lines.append(small(_lock(scoring, stat)))
    return [line for line in lines if line]


def _catalogue_menu(wizard: Wizard, step: StatStep) -> Part:
    """The entries in view, ticked if taken, with the locked ones last."""
    scoring = wizard.scoring
    unlocked: list[SelectOption] = []
    locked: list[SelectOption] = []
    for stat in stat_lists.in_view(wizard):
        if stat.id in scoring.evaluation.own:
            continue
        lock = _lock(scoring, stat)
        hint = stat_facts.hint(
            scoring, stat, lock, stat_facts.origin(scoring, stat), _price(scoring, step, stat)
        )
        is_taken = scoring.evaluation.chosen[stat.id] != 0
        (locked if lock else unlocked).append(option(stat.name, stat.id, hint, chosen=is_taken))
    custom_id = Route.TAKE(wizard.character.id, wizard.token())
    return menu(custom_id, "Tick those you want…", unlocked + locked, most=MENU_SIZE, least=0)


def _reading_menu(wizard: Wizard, step: StatStep) -> Part:
    """Takes an entry in hand, and changes nothing."""
    scoring, stats = wizard.scoring, stat_lists.in_view(wizard)
    if not step.all_stats:
        placeholder = "Edit or remove one…"
    elif any(step.has_levels(stat.id) for stat in stats):
        placeholder = f"Read, or set {_level_word(step)}…"
    else:
        placeholder = "Read about one…"
    options = [option(_title(scoring, step, stat), handle_of(stat.id), stat.summary) for stat in stats]
    return menu(Route.FOCUS(wizard.character.id, wizard.token()), placeholder, options)


def _level_control(wizard: Wizard, step: StatStep, stat: Stat | None) -> Part:
    if stat is None or not step.has_levels(stat.id):
        return None
    if levels := score_menu(wizard):
        return levels
    custom_id = Route.ASK_NUMBERS(wizard.character.id, wizard.token(), handle_of(stat.id))
    return row(button(f"Set the {_level_word(step)}", custom_id))


def _level_word(step: StatStep) -> str:
    return "quantity" if step.definition.gear else "level"
