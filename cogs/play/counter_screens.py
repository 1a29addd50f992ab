"""How a change to counters, and its undoing, look."""

from bot.usecases.play.counters import Changed, CounterChange
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import BLUE, GREEN, RED, Screen, button, messages, row
from cogs.rolls.screens import working_lines
from core_rules.dice.filling import unlabelled
from core_rules.dice.printing import notation
from core_rules.dice.rolling import Result
from core_rules.engine.counters import CounterState
from core_rules.play.counters import described
from core_rules.text.phrases import counted
from core_rules.wording.dice import readings, working


def changed_screens(result: Changed) -> list[Screen]:
    """Each counter before and after, with Undo."""
    lines = _roll_lines(result.rolled) if result.rolled else []
    rolled_nothing = result.rolled is not None and result.rolled.total <= 0
    for change in result.changes:
        line = _change_line(change)
        if change.before == change.after and not change.after.down and not rolled_nothing:
            line += f" · {_why_unchanged(change.after)}"
        if change.excess:
            line += f" · no room for {change.excess:,}"
        lines.append(line)
    if result.left_out:
        lines.append(
            f"-# Left out: {counted(result.left_out, 'character')} not in play or without that counter."
        )
    undo = row(button("Undo", Route.UNDO_WOUNDS(result.ticket))) if result.ticket else None
    return messages(lines, undo, RED if any(map(_is_for_the_worse, result.changes)) else GREEN)


def undone_screens(result: Changed) -> list[Screen]:
    """Each counter's new total, and what came later that still counts towards it."""
    lines = ["Undone."]
    for change in result.changes:
        line = _change_line(change)
        if change.replayed:
            line += f"\n-# That still counts what came after: {described(change.replayed)}."
        lines.append(line)
    return messages(lines, colour=BLUE)


def _roll_lines(rolled: Result) -> list[str]:
    *earlier, last = working_lines(working(rolled))
    total = f"**{rolled.total}**" if rolled.total >= 0 else f"−{-rolled.total}, so **0**"
    what = " · ".join([notation(unlabelled(rolled.expression)), *readings(rolled.expression)])
    return [f"-# Rolled {plain(what)}", *earlier, f"{last} = {total}"]


def _why_unchanged(counter: CounterState) -> str:
    if counter.current == counter.maximum:
        return "already full"
    if counter.current == 0:
        return "already empty"
    return "no change"


def _is_for_the_worse(change: CounterChange) -> bool:
    before, after = change.before, change.after
    if after.fills:
        return after.current > before.current or change.excess > 0
    return after.down or after.current < before.current


def _change_line(change: CounterChange) -> str:
    before, after = change.before, change.after
    line = f"{bold(change.character.name)}: {plain(after.name)} {before.current} → **{after.current}**"
    if after.maximum is not None:
        line += f" of {after.maximum}"
    if after.down:
        line += " · **down**"
    elif before.down:
        line += " · back up"
    return line
