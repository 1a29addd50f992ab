"""The page of a step that takes entries from a catalogue, or lets the player write their own."""

from bot.usecases.wizard.state import Wizard
from cogs.kit.text import Room, bold, fit, length, plain
from cogs.kit.widgets import AMBER, BLUE
from cogs.wizard import entry_facts, stat_facts, stat_lists
from cogs.wizard.array_page import array_page
from cogs.wizard.frame import Frame, introduction, navigation, next_or_skip, small
from cogs.wizard.list_controls import list_controls
from cogs.wizard.page import Page
from cogs.wizard.pools import pools_line
from cogs.wizard.score_lines import computed_lines
from core_rules.creation.scoring import Scoring
from core_rules.engine.steps.stats import StatStep
from core_rules.play import sections
from core_rules.schema.fields import Stat
from core_rules.schema.things import Thing
from core_rules.text.phrases import first_sentence
from core_rules.wording.things import facts_line

_TAKEN_ROOM = 1400
_SETTLED_ROOM = 600


def list_page(wizard: Wizard, step: StatStep, page_number: int) -> Page:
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
        status.append(room.take(_advice(wizard, step)))
    # An own entry's note was typed a moment ago. After a tick, what is left matters more than a long text.
    if in_hand and in_hand.id not in scoring.evaluation.own and not (wizard.alerts or wizard.before):
        status.append(room.fit(_about(scoring, step, in_hand), 900))
    is_over = any(balance.left < 0 for balance in scoring.balances)
    taken = _taken(scoring, step, room)
    computed = computed_lines(wizard, room) if step.is_touched(wizard.build) else ""
    controls, extras = list_controls(wizard, step, in_hand)
    return frame.page(
        body=[
            introduction(step, room),
            _settled(scoring, step, room),
            taken,
            computed,  # last, so that a phone shows what a pick cost, such as a point of Refresh
        ],
        status=status,
        controls=controls,
        extras=extras,
        navigation=navigation(wizard, next_or_skip(wizard, done=stat_facts.is_done(scoring))),
        colour=AMBER if scoring.score_problems or is_over else BLUE,
    )


def _advice(wizard: Wizard, step: StatStep) -> str:
    """An empty list is often legal, but that is not the first thing to say about it."""
    scoring = wizard.scoring
    if step.is_touched(scoring.build) and (advice := stat_facts.advice(scoring)):
        return advice
    if step.all_stats and not (scoring.offered or scoring.own_terms):
        return "There is nothing here that you can take yet."
    if step.all_stats:
        has_just_ticked = wizard.before and step.is_touched(scoring.build)
        return "" if has_just_ticked else "-# Tick to take, and untick to drop."
    return "Press **Write your own**."


def _taken(scoring: Scoring, step: StatStep, room: Room) -> str:
    """Each entry that the character has, with what it does while there is room for that."""
    values, own = scoring.evaluation.values, scoring.evaluation.own
    taken = [stat for stat in scoring.stats if values[stat.id] or stat.id in own]
    taken = [stat for stat in taken if stat.id not in scoring.settled]
    if not taken:
        return "" if scoring.settled else room.take("Nothing taken yet.")
    titles = [bold(entry_facts.title(scoring, step, stat)) for stat in taken]
    lines, derived = [], _derived_from_each(scoring)
    for title, stat in zip(titles, taken, strict=True):
        facts = [
            derived.get(stat.id),
            stat_facts.origin(scoring, stat),
            entry_facts.price(scoring, step, stat),
        ]
        lines.append(" · ".join([f"✓ {title}", *map(plain, filter(None, facts))]))
        if stat.description:
            lines.append(small(stat.summary if stat.id in own else first_sentence(stat.description)))
    if length("\n".join(lines)) <= min(_TAKEN_ROOM, room.left):
        return room.take("\n".join(lines))
    return room.fit(titles, _TAKEN_ROOM, " · ", " in the review")


def _settled(scoring: Scoring, step: StatStep, room: Room) -> str:
    names = [plain(step.name_within(stat)) for stat in scoring.stats if stat.id in scoring.settled]
    if not names:
        return ""
    return room.fit([f"-# Already yours: {fit(names, _SETTLED_ROOM - 20, ', ')}"], _SETTLED_ROOM)


def _derived_from_each(scoring: Scoring) -> dict[str, str]:
    """What is worked out from each entry alone, such as a skill's level, by the entry's id."""
    game, evaluation, texts = scoring.game, scoring.evaluation, {}
    for entry in sections.rows_of(game, scoring.step, evaluation):
        extras = sections.with_extras(game, entry, evaluation).extras
        texts[entry.stat.id] = " · ".join(f"{each.stat.name} {each.text}" for each in extras)
    return texts


def _about(scoring: Scoring, step: StatStep, stat: Stat) -> list[str]:
    """All that there is to read about the entry in hand. A problem says why one that is taken is locked."""
    lines = []
    facts = [entry_facts.price(scoring, step, stat), stat.summary, *scoring.additions(stat)]
    if isinstance(stat, Thing):
        facts.append(facts_line(stat))
    if any(facts):
        lines.append(small(f"{step.name_within(stat)}: {' · '.join(filter(None, facts))}"))
    if not scoring.evaluation.chosen[stat.id]:
        lines.append(small(entry_facts.lock(scoring, stat)))
    return [line for line in lines if line]
