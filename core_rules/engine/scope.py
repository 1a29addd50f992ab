"""What the names in a formula stand for, for one character."""

from collections.abc import Iterator, KeysView, Mapping
from typing import Protocol

from core_rules.character.ledger import Progress
from core_rules.engine.numbers import Number
from core_rules.engine.plan import XP_EARNED, Plan
from core_rules.formulas.compiling import Function
from core_rules.schema.things import EQUIPPED

Totals = dict[tuple[str, str, Function | None, int], int]
"""A total cannot read the stat of the formula around it, so one answer serves every stat that asks."""

_WORK_OF_A_MEMBER = 10


class EvaluationForScope(Protocol):
    """What a scope asks of the evaluation that it is part of."""

    plan: Plan
    progress: Progress
    work: int

    def number(self, key: str) -> Number: ...

    def value(self, key: str) -> int | None: ...

    def in_force(self, key: str) -> int: ...

    def in_use(self, step_id: str) -> bool: ...

    def has_tag(self, key: str, tag: str) -> bool: ...

    def possible_members(self, tag: str) -> KeysView[str]: ...


class Scope:
    """The numbers as one formula sees them."""

    __slots__ = ("character", "has_read_a_fact", "numbers", "subject", "totals", "words")

    def __init__(
        self,
        character: EvaluationForScope,
        numbers: Mapping[str, int],
        totals: Totals,
        subject: str | None,
        words: dict[str, int],
    ) -> None:
        self.character, self.numbers, self.totals = character, numbers, totals
        self.subject, self.words = subject, words
        self.has_read_a_fact = False

    def number(self, name: str) -> int:
        if name in self.words:
            return self.words[name]
        if self.subject is not None and name == "score":
            return self._value(self.subject)
        if self.subject is not None and name == "linked":
            return self._value(self.character.number(self.subject).linked or "")
        if name in self.numbers:
            return self.numbers[name]
        plan = self.character.plan
        if name in plan.numbers or name in plan.aliases:
            return self._value(plan.aliases.get(name, name))
        if name in plan.members and self.subject is not None:
            return self.character.has_tag(self.subject, name)
        if name in plan.worked_facts and self.subject is not None:
            return self._worked_fact(self.subject, name)
        if name == XP_EARNED:
            return self.character.progress.earned
        if name in plan.fact_values and self.subject is not None:
            self.has_read_a_fact = True
            return self._fact(self.subject, name)
        if owners := plan.owners_of_fact(name):
            owner, _, fact = name.rpartition(".")
            if owner in plan.step_places:
                owners = [key for key in owners if self._value(key)]
            return sum(self._fact(key, fact) for key in owners)
        return plan.labels.get(name, 0)

    def _fact(self, key: str, name: str) -> int:
        if name == EQUIPPED:
            return self.character.in_force(key) > 0
        return self.character.number(key).facts.get(name, 0)

    def _worked_fact(self, key: str, name: str) -> int:
        """Kept with the totals, since one attack asks for the same fact many times."""
        character, asked = self.character, (name, key, None, id(self.numbers))
        if asked not in self.totals:
            self.totals[asked] = 0
            fact = character.plan.worked_facts[name]
            if any(character.has_tag(key, tag) for tag in fact.each):
                scope = Scope(character, self.numbers, self.totals, key, {})
                self.totals[asked] = character.plan.formula(fact.formula).result(scope)
        return self.totals[asked]

    def look_up(self, table: str, row: int) -> int:
        return self.character.plan.look_up(table, row)

    def total(self, function: str, among: str, each: Function | None) -> int:
        asked = (function, among, each, id(self.numbers))
        if asked not in self.totals:
            total = 0
            self.character.work += len(self.numbers)
            for key, score, times in self._members(among):
                result = score
                if each is not None:
                    self.character.work += _WORK_OF_A_MEMBER
                    scope = Scope(self.character, self.numbers, self.totals, key, {"score": score})
                    result = each(scope)
                    if scope.has_read_a_fact and not score:  # sum(gear, weight) is about what is had
                        continue
                total += times * (result if function == "sum" else bool(result))
            self.totals[asked] = total
        return self.totals[asked]

    def _value(self, key: str) -> int:
        if key in self.numbers:
            return self.numbers[key]
        return self.character.value(key) or 0

    def _members(self, among: str) -> Iterator[tuple[str, int, int]]:
        """The key and score of each member of a step, group or tag, and how many it stands for."""
        character, schedule = self.character, self.character.plan.schedule
        untaken = dict(schedule.stand_ins_among.get(among, {}))
        for key in self.numbers.keys() & character.possible_members(among):
            if character.has_tag(key, among):
                yield key, self.numbers[key], 1
                if key in schedule.stand_in:
                    untaken[schedule.stand_in[key]] -= 1
        for key, times in untaken.items():
            if (
                times > 0
                and character.in_use(character.number(key).step_id)
                and character.has_tag(key, among)
            ):
                yield key, 0, times
