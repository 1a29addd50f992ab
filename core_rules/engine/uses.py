"""Every formula in a game, with the stats that it is worked out for."""

from collections.abc import Iterator
from typing import NamedTuple

from core_rules import limits
from core_rules.dice.expression import names_in
from core_rules.dice.reading import read_dice
from core_rules.engine.numbers import Number, Role, option_key
from core_rules.engine.plan import Plan
from core_rules.errors import Refusal
from core_rules.schema.fields import Model
from core_rules.schema.keys import Key, Reads
from core_rules.schema.parts import Part, declarations, parts_of
from core_rules.schema.steps import Option
from core_rules.schema.things import Action, OtherPayment, RollChange, Shown, WorkedFact

# Storing and judging one number takes about as long as this many operations of a formula.
_WORK_OF_A_NUMBER = 10


class Use(NamedTuple):
    place: str
    text: str
    key: Key
    subjects: list[Number] | None
    """The stats that `score` may mean. None if the formula is about no stat."""
    part: Model | None = None

    @property
    def is_of_a_roll(self) -> bool:
        """It is worked out when something is rolled or used, and in no pass over the numbers."""
        return isinstance(self.part, Action | Shown | RollChange | WorkedFact | OtherPayment)


def formula_uses(game: Model, plan: Plan) -> Iterator[Use]:
    for part in parts_of(game):
        for declared in declarations(type(part.model)):
            if declared.key.formula is None:
                continue
            value = getattr(part.model, declared.name)
            texts = value if isinstance(value, dict) else {"": value}
            for item, text in texts.items():
                if text and isinstance(text, str) and text not in declared.key.words:
                    place = f"{part.place}{declared.name}.{item}".removesuffix(".")
                    reads = declared.key.formula
                    subjects = None if reads is Reads.GAME else _subjects(part, declared.name, plan)
                    for formula in formulas_in_dice(text) if declared.key.dice else [text]:
                        yield Use(place, formula, declared.key, subjects, part.model)


def formulas_in_dice(text: str) -> list[str]:
    """There are none if the dice cannot be read, which the audit reports."""
    try:
        return names_in(read_dice(text, formulas=True))
    except Refusal:
        return []


def work_of(game: Model, plan: Plan) -> int:
    """An upper estimate of the operations in one pass over every number and formula of a game."""
    work = _WORK_OF_A_NUMBER * len(plan.numbers)
    for use in formula_uses(game, plan):
        if use.is_of_a_roll and not isinstance(use.part, RollChange):  # any roll may ask for all of those
            continue
        formula = plan.formula(use.text)
        per_point = use.key.formula is Reads.POINT and formula.reads_score
        times = 1 if use.subjects is None else sum(_times(each, per_point) for each in use.subjects)
        work += formula.size * times
        for among, each in formula.totals:
            work += most_members(plan, among) * (1 + each.size if each else 1)
    return work


def most_members(plan: Plan, among: str) -> int:
    """How many members a total over a step, group or tag can have."""
    members = [plan.numbers[key] for key in plan.members.get(among, ())]
    items = sum(member.role is Role.ITEM for member in members)
    return sum(_times(member, False) for member in members) - max(items - limits.BELONGINGS, 0)


def _subjects(part: Part, key: str, plan: Plan) -> list[Number] | None:
    ids = part.model.subject_ids(key)
    while ids is None and part.parent is not None:
        ids = part.parent.model.subject_ids(str(part.path[len(part.parent.path)]))
        part = part.parent
    if isinstance(part.model, Option) and part.model.facts and part.parent:
        return [plan.numbers[option_key(part.parent.model.identity, part.model.id)]]
    if not ids:
        return None
    if ids[0] in plan.pools and key == "pays_for":
        return [number for number in plan.numbers.values() if ids[0] in number.pools]
    keys: list[str] = []
    for each in plan.expand(ids):
        keys += [each] if each in plan.numbers else plan.members.get(each, [])
    return [plan.numbers[each] for each in keys]


def _times(number: Number, per_point: bool) -> int:
    """How often a formula about this stat can be worked out in one pass."""
    times = limits.OWN_ENTRIES if number.is_template else 1
    if not per_point:
        return times
    ends = (*number.lowest, *number.highest, number.base)
    fixed = [end for end in ends if isinstance(end, int)]
    if any(isinstance(end, str) for end in number.highest):
        return times * limits.SCORES_IN_RANGE
    return times * min(max(fixed, default=0) - min(0, *fixed) + 1, limits.SCORES_IN_RANGE)
