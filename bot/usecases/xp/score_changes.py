"""What purchases, adjustments and their undoing share: the effect on the sheet, and telling the player."""

from dataclasses import dataclass

from bot.application.request import Request
from bot.records.stored import Character
from core_rules.engine.counters import CounterState
from core_rules.play import effects, knockouts
from core_rules.play.sheet import Sheet
from core_rules.wording.problems import worded


@dataclass(frozen=True)
class Effect:
    changes: list[effects.Change]
    emptied: list[CounterState]
    """The counters that it brings to 0."""
    pools: list[effects.Change]
    warnings: list[str]


NO_EFFECT = Effect([], [], [], [])


def effect_of(before: Sheet, after: Sheet) -> Effect:
    """How the two sheets differ."""
    return Effect(
        effects.changes(before, after),
        knockouts.emptied(before, after),
        effects.pool_changes(before, after),
        [worded(warning) for warning in effects.gear_warnings(before, after)],
    )


def refusal_reason(before: Sheet, after: Sheet, key: str) -> str | None:
    """Why a GM may not change a number so, if there is a reason."""
    problem = before.objection(after, key) or knockouts.negative_maximum_reason(before, after)
    return worded(problem) if problem else None


def knockout_warning(name: str, counter: CounterState) -> str:
    """A sentence about a counter that a change brings to 0, or lifts from there."""
    return worded(knockouts.warning(name, counter))


def tell_player(request: Request, character: Character, text: str, effect: Effect, *notes: str) -> None:
    """Tell a player what somebody else did to their character, and all that follows from it."""
    if request.is_player_of(character):
        return
    lines = [text]
    lines += [f"{each.name}: {each.before} → {each.after}" for each in (*effect.changes, *effect.pools)]
    lines += [*effect.warnings, *notes]
    lines += [knockout_warning(character.name, counter) for counter in effect.emptied]
    request.tell_player(character, "\n".join(lines))
