"""How a change to counters and conditions, and its undoing, look."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from discord import ui

from bot.usecases.play.moving import Changed, Outcome
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, plain
from cogs.kit.widgets import BLUE, GREEN, PRIMARY, RED, Part, Screen, button, field, messages, row
from cogs.rolls.screens import working_lines
from core_rules import limits
from core_rules.dice.expression import has_dice
from core_rules.dice.filling import unlabelled
from core_rules.dice.printing import notation
from core_rules.dice.rolling import Result
from core_rules.engine.counters import CounterState
from core_rules.play.counter_outcomes import ConditionChange, Consequence, CounterChange, consequences_offered
from core_rules.play.counters import described
from core_rules.play.roll_changes import bonus_of
from core_rules.play.sheet import Sheet
from core_rules.play.swap_chances import open_swaps
from core_rules.text.phrases import counted, from_to, listed
from core_rules.wording.dice import readings, working
from core_rules.wording.scaffolding import (
    is_described,
)
from core_rules.wording.things import roll_change_line


def changed_screens(result: Changed, taken: Consequence | None = None, *, cause: str = "") -> list[Screen]:
    """Each counter before and after, with Undo. `taken` is a consequence that has just lessened the hit."""
    lines = _roll_lines(result.rolled) if result.rolled else []
    if cause:
        lines.append(f"-# {plain(cause)}")
    buttons = [undo_button(result)]
    if taken and result.ticket:
        outcome = result.outcomes[0]
        facts = [f"Consequence: {bold(taken.text.name)}, which absorbs {taken.absorbs}"]
        lines += under_name(outcome, facts + [_counter_fact(each) for each in outcome.counters])
        buttons = [button("Undo", Route.UNDO_WOUNDS(result.ticket))]
    else:
        lines += changed_lines(result)
    if result.left_out:
        lines.append(
            f"-# Left out: {counted(result.left_out, 'character')} not in play or without that counter."
        )
    lines += _test_lines(result)
    buttons += _test_buttons(result)
    buttons += islice(_last_resort_buttons(result), 5 - len(buttons))  # as many as the row has room for
    colour = RED if any(map(_is_for_the_worse, result.outcomes)) else GREEN
    if result.ticket and len(result.outcomes) == 1:
        offers = _consequence_parts(result.outcomes[0], result.ticket)
        if offers:
            return [Screen(*lines, *offers, row(*buttons), colour=colour)]
    return messages(lines, row(*buttons), colour)


def _test_lines(result: Changed) -> list[str]:
    lines, outcomes = [], {each.character.id: each for each in result.outcomes}
    for test in result.tests:
        outcome = outcomes[test.character]
        check = f"{plain(outcome.after.name_of(test.stat))} against **{test.difficulty:,}**"
        lines.append(f"{bold(outcome.character.name)} must roll {check} to keep {plain(test.title)}.")
    return lines


def _test_buttons(result: Changed) -> list[ui.Button[Any] | None]:
    """As many as fit beside Undo. Any others are rolled with /roll."""
    buttons: list[ui.Button[Any] | None] = []
    outcomes = {each.character.id: each for each in result.outcomes}
    for place, test in enumerate(result.tests[:4]):
        outcome = outcomes[test.character]
        what = f"for {outcome.character.name}" if len(outcomes) > 1 else outcome.after.name_of(test.stat)
        buttons.append(button(f"Roll {what}", Route.KEEP_CONDITION(result.ticket or 0, place), PRIMARY))
    return buttons


def _last_resort_buttons(result: Changed) -> Iterator[ui.Button[Any]]:
    for outcome in result.outcomes:
        character = outcome.character
        for usable in outcome.last_resorts:
            label = f"{usable.label} for {character.name}" if result.outcomes[1:] else usable.label
            yield button(label, Route.REST_ACTION(character.id, usable.handle), PRIMARY)


def consequence_form(name: str, ticket: int, consequence: Consequence) -> Form:
    text = consequence.text
    hint = f"A few words. It absorbs {consequence.absorbs} of the hit."
    box = field("text", text.name, most=text.most, hint=hint, required=True)
    return Form(f"{name}: a consequence", Route.CONSEQUENCE(ticket, text.field_id), box)


def _consequence_parts(outcome: Outcome, ticket: int) -> list[Part]:
    offered = consequences_offered(outcome.after, outcome.counters)
    if not offered:
        return [] if offered is None else ["-# No consequence is free to absorb the rest."]
    buttons = []
    for each in offered:
        route = Route.ASK_CONSEQUENCE(ticket, each.text.field_id)
        buttons.append(button(f"{each.text.name} −{each.absorbs}", route, PRIMARY))
    return ["Take a consequence to lessen the hit?", *(row(*some) for some in chunks(buttons, 5))]


def changed_lines(result: Changed) -> list[str]:
    """What changed for each character. Where nothing did, the counter that was asked for says why."""
    rolled_nothing = result.rolled is not None and result.rolled.total <= 0
    lines = []
    for outcome in result.outcomes:
        facts = facts_of(outcome, in_full=len(result.outcomes) == 1)
        for change in outcome.counters[-1:] if not facts else ():
            is_plain = change.after.down or rolled_nothing
            facts = [_counter_fact(change, "" if is_plain else _why_unchanged(change.after))]
        lines += under_name(outcome, facts)
    return lines


def undo_button(result: Changed) -> ui.Button[Any] | None:
    """None if nothing changed."""
    if result.ticket and any(each.is_a_change for each in result.outcomes):
        return button("Undo", Route.UNDO_WOUNDS(result.ticket))
    return None


def undone_screens(result: Changed, cleared: list[str]) -> list[Screen]:
    """Each new total, and what came later that still counts towards it."""
    lines = ["Undone."]
    for outcome in result.outcomes:
        facts = facts_of(outcome, in_full=len(result.outcomes) == 1, items="Got back")
        if not facts and len(outcome.counters) == 1:
            facts = [_counter_fact(outcome.counters[0])]
        lines += under_name(outcome, facts or ["no change"])
    if cleared:
        lines.append(f"Cleared: {plain(listed(cleared))}.")
    return messages(lines, colour=BLUE)


def under_name(outcome: Outcome, facts: list[str]) -> list[str]:
    """One fact shares a line with the character's name."""
    name = bold(outcome.character.name)
    if not facts:
        return []
    if sum(not fact.startswith("-#") for fact in facts) == 1:
        return [f"{name}: {facts[0]}", *facts[1:]]
    return [f"{name}\n{facts[0]}", *facts[1:]]


def facts_of(outcome: Outcome, *, in_full: bool, items: str = "Used") -> list[str]:
    """A line for each thing that changed and, `in_full`, for what follows from a condition."""
    facts = []
    for change in outcome.counters:
        if change.before != change.after or change.spare:
            facts.append(_counter_fact(change))
    if outcome.items:
        facts.append(f"{items} {plain(listed([item.text for item in outcome.items]))}")
    facts += map(_condition_fact, outcome.conditions)
    if outcome.changes_swaps:
        was, now = open_swaps(outcome.before), open_swaps(outcome.after)
        if was or now:
            names = plain(listed([swap.name for swap in now], most=3))
            facts.append(f"**Swap** is open on `/sheet`: {names}" if now else "No swap is open")
    if in_full and outcome.conditions:
        facts += _what_follows(outcome)
    return facts


def _roll_lines(rolled: Result) -> list[str]:
    *earlier, last = working_lines(working(rolled))
    total = f"**{rolled.total}**" if rolled.total >= 0 else f"−{-rolled.total}, so **0**"
    if not has_dice(rolled.expression):
        return [*earlier, f"{last} = {total}"]
    what = " · ".join([notation(unlabelled(rolled.expression)), *readings(rolled.expression)])
    return [f"-# Rolled {plain(what)}", *earlier, f"{last} = {total}"]


def _why_unchanged(counter: CounterState) -> str:
    if counter.current == counter.maximum:
        return "already full"
    if counter.current == 0:
        return "already empty"
    return "no change" if counter.definition.stacks else "the higher stays: gains do not add up"


def _is_for_the_worse(outcome: Outcome) -> bool:
    for change in outcome.counters:
        before, after = change.before, change.after
        if after.fills and (after.current > before.current or change.spare > 0):
            return True
        if not after.fills and (after.down or after.current < before.current):
            return True
    return False


def _counter_fact(change: CounterChange, remark: str = "") -> str:
    before, after = change.before, change.after
    most = "" if after.maximum is None else f" of {after.maximum}"
    parts = [from_to(plain(after.name), _signed(before.current), f"**{_signed(after.current)}**{most}")]
    if after.shared:
        parts.append(f"{after.current + after.shared} in all")
    if after.meaning:
        parts.append(bold(after.meaning))
    if after.down:
        parts.append("**down**")
    elif before.down:
        parts.append("back up")
    if remark:
        parts.append(remark)
    if change.spare and change.is_damage:
        parts.append(f"{change.spare:,} damage past {_signed(after.minimum) if after.minimum else 'zero'}")
    elif change.spare:
        parts.append(f"no room for {change.spare:,}")
    fact = " · ".join(parts)
    if change.replayed:
        fact += f"\n-# That still counts what came after: {described(change.replayed)}."
    return fact


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _condition_fact(change: ConditionChange) -> str:
    name, was, now = plain(change.condition.name), change.held_before, change.held_after
    if was or now:
        fact = f"{name}: {bold(now.name)}" if now else f"{name} is **{'on' if change.after else 'off'}**"
        return f"{fact} · {bold(was.name)} ends" if was and was != now else fact
    if change.before == change.after:
        return f"{name} stays **on**, since it also comes with something else"
    if change.condition.max > 1 and change.after:
        return from_to(name, str(change.before), f"**{change.after}** of {change.condition.max}")
    return f"{name} is **{'on' if change.after else 'off'}**"


def _what_follows(outcome: Outcome) -> list[str]:
    """What each condition is, and what it does to rolls or no longer does."""
    lines = []
    for change in outcome.conditions:
        if change.after and not change.before:
            text = clip(change.condition.description, limits.DESCRIPTION)
            lines.append(
                plain(f"{change.condition.name}: {text}" if text and outcome.conditions[1:] else text)
            )
        if change.condition.max == 1 and is_described(outcome.after.made_under, change.condition.description):
            continue  # with levels, the numbers are news
        for words in _roll_changes(outcome.after if change.after else outcome.before, change.condition.id):
            lines.append(
                plain(words) if change.after else f"No longer: {plain(words[0].lower() + words[1:])}"
            )
    return [f"-# {line}" for line in lines if line]


def _roll_changes(sheet: Sheet, key: str) -> Iterator[str]:
    """What a condition that is on does to rolls, with this character's numbers."""
    for source in sheet.things:
        for rule in source.thing.rolls if source.number.key == key else ():
            dice = {name: bonus_of(sheet, source, getattr(rule, name)) for name in ("bonus", "result")}
            filled = {name: notation(unlabelled(each)) for name, each in dice.items() if each}
            yield roll_change_line(rule.model_copy(update=filled), sheet.made_under.plan)
