"""What the things that a character has in force do to one roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from core_rules.checks.attempt import Attempt, Term
from core_rules.dice.expression import (
    Dice,
    Edge,
    Expression,
    Faces,
    Labelled,
    Negative,
    has_dice,
    plus,
    summands,
    with_each_dice,
)
from core_rules.dice.filling import span
from core_rules.schema.checks import CRITICAL, FAILURE, FUMBLE, Check, Outcome


@dataclass(frozen=True)
class Change:
    """One thing's change to a roll, with its numbers filled in."""

    source: str
    """The thing's name."""
    bonus: Expression | None = None
    edge: Edge | None = None
    critical: int | None = None
    fumble: int | None = None
    lowest_face: int | None = None
    lowest_total: int | None = None
    fails: bool = False
    is_optional: bool = False
    reroll: int | None = None

    @property
    def number(self) -> int:
        """The part of the bonus that is no dice."""
        parts = summands(self.bonus) if self.bonus else []
        return sum(span(part)[0] for part in parts if not has_dice(part))

    @property
    def dice(self) -> list[Expression]:
        """The rest of it. Dice that are taken away come as a `Negative`."""
        return [part for part in summands(self.bonus) if has_dice(part)] if self.bonus else []


def edge_of(typed: Edge | None, changes: Iterable[Change]) -> Edge | None:
    """Advantage and disadvantage cancel out, however many things give each."""
    edges = {typed, *(change.edge for change in changes)} - {None}
    return edges.pop() if len(edges) == 1 else None


def with_changes(attempt: Attempt, check: Check, changes: Sequence[Change]) -> Attempt:
    """All but what a bonus does to the size of a pool or to a score to roll under."""
    added, extra = list(attempt.added), attempt.extra
    for change in changes if check.kind == "sum" else ():
        if check.adds_up and change.number:
            added.append(Term(change.number, change.source))
        for dice in change.dice:
            extra = plus(extra, named(dice, change.source, turned=check.rolls_under))
    outcomes = (*_naturals(changes), *attempt.outcomes) if check.adds_up else attempt.outcomes
    if any(change.fails for change in changes):
        outcomes = (FAILURE.model_copy(update={"when": "1"}),)
    edge = edge_of(attempt.edge, changes)
    if check.adds_up:
        totals = [change.lowest_total for change in changes if change.lowest_total is not None]
        dice_raised = with_lowest_faces(_with_rerolls(attempt.dice, changes), changes)
        attempt = replace(attempt, dice=dice_raised, lowest_total=max(totals, default=None))
    return replace(attempt, added=tuple(added), extra=extra, edge=edge, outcomes=outcomes)


def _with_rerolls(expression: Expression, changes: Sequence[Change]) -> Expression:
    """Low faces are thrown once more. Dice keep a reroll of their own, and their top face always stands."""
    rerolls = [change.reroll for change in changes if change.reroll is not None]

    def rerolled(dice: Dice) -> Dice:
        highest = min(max(rerolls), dice.faces[-1] - 1)
        if dice.reroll or highest < dice.faces[0]:
            return dice
        sign = "=" if highest == dice.faces[0] else "<="
        return replace(dice, reroll=Faces(sign, highest), reroll_once=True)

    return with_each_dice(expression, rerolled) if rerolls else expression


def with_lowest_faces(expression: Expression, changes: Sequence[Change]) -> Expression:
    """Each die counts as at least the highest `lowest_face`, or else as the most that it can."""
    faces = [change.lowest_face for change in changes if change.lowest_face is not None]

    def raised(dice: Dice) -> Dice:
        lowest = min(max(faces), dice.bounded(dice.faces[-1]))
        return replace(dice, minimum=lowest) if lowest > dice.bounded(dice.faces[0]) else dice

    return with_each_dice(expression, raised) if faces else expression


def named(part: Expression, source: str, *, turned: bool = False) -> Expression:
    """A part of a sum with its source beside it. `turned` takes away what would be added, and the reverse."""
    if isinstance(part, Negative):
        return named(part.part, source, turned=not turned)
    return Negative(Labelled(part, source)) if turned else Labelled(part, source)


def _naturals(changes: Sequence[Change]) -> list[Outcome]:
    outcomes = []
    if criticals := [change.critical for change in changes if change.critical is not None]:
        outcomes.append(CRITICAL.model_copy(update={"when": f"natural >= {min(criticals)}"}))
    if fumbles := [change.fumble for change in changes if change.fumble is not None]:
        outcomes.append(FUMBLE.model_copy(update={"when": f"natural <= {max(fumbles)}"}))
    return outcomes
