"""Every number of one character.

A value is its base, plus what the player set, plus what options and entries add, plus purchases and
adjustments.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from core_rules.evaluation.plan import XP_EARNED, Plan
from core_rules.formulas.compiling import Function
from core_rules.model.build import Build, OwnEntry, own_key, step_of_own_key
from core_rules.model.ledger import Progress
from core_rules.model.numbers import Number, Role, option_key, step_key


class Share(NamedTuple):
    """One of the parts that a value adds up from."""

    points: int
    source: str = ""


class Evaluation:
    def __init__(
        self,
        plan: Plan,
        build: Build,
        progress: Progress,
        *,
        skipped: Collection[str] = (),
        derived_follow_upgrades: bool = True,
        known: Mapping[str, int] | None = None,
        with_bases: Collection[str] = (),
    ) -> None:
        """`skipped` has the ids of steps that are not in use, and `known` values that are taken as given.

        `with_bases` has the keys of scores that the build gives with their base in them, as a file does.
        """
        self.plan = plan
        self.build = build
        self.progress = progress
        self.values: dict[str, int] = {}
        """Each number that the character has, by key."""
        self.chosen: dict[str, int] = {}
        """What the player set for each score, or what counts as set while they have not."""
        self.bases: dict[str, int] = {}
        self.own: dict[str, OwnEntry] = {}
        """The character's own entries, from creation and from play, by key."""
        self.work = 0
        """Operations spent on questions to it, by which a search knows when to stop."""
        self._own_numbers: dict[str, Number] = {}
        self._added: dict[str, list[tuple[Number, int]]] = {}
        self._skipped = skipped
        self._steps_that_apply: set[str] = set()
        self._steps_in_use = {""}
        self._options = {option_key(*choice) for choice in build.choices.items()}
        self._follow = derived_follow_upgrades
        self._known = known or {}
        self._with_bases = with_bases
        # Derived stats read these, which leave out the points that feed no formula.
        self._inputs = {} if progress.bought or progress.adjusted or known else self.values
        self._marked: dict[str, set[str]] = {}
        self._totals: dict[tuple[str, str, Function | None, bool], int] = {}
        for number in plan.order:
            if number.step_id in self._steps_in_use or self._is_given(number):
                self._work_out(number)

    def applies(self, step_id: str) -> bool:
        """Whether a step is open to this character, skipped or not."""
        return step_id in self._steps_that_apply

    def in_use(self, step_id: str) -> bool:
        return step_id in self._steps_in_use

    def number(self, key: str) -> Number:
        return self._own_numbers.get(key) or self.plan.numbers[key]

    def amount(self, amount: int | str, subject: str | None = None, **words: int) -> int:
        """What a number or a formula comes to. `subject` is the key of the stat that it calls `score`."""
        if isinstance(amount, int):
            return amount
        formula = self.plan.formula(amount)
        self.work += formula.size
        return formula.result(_Scope(self, self.values, subject, words))

    def holds(self, formula: str | None, subject: str | None = None, **words: int) -> bool:
        """Whether a condition is met. No condition always is."""
        return formula is None or self.amount(formula, subject, **words) != 0

    def added(self, key: str) -> int:
        """What options and entries add to a number."""
        return sum(points for _, points in self._added.get(key, ()))

    def given(self, key: str) -> int:
        """What a score has when its step opens: its base, and what earlier steps add."""
        total = self.bases.get(key, 0)
        places = self.plan.step_places
        for source, points in self._added.get(key, ()):
            if places[source.step_id] < places[self.number(key).step_id]:
                total += points
        return total

    def shares(self, key: str) -> list[Share]:
        """The parts that a value adds up from. The first is what its formula gives or the player set."""
        others = [Share(points, source.name) for source, points in self._added.get(key, ())]
        if key in self.chosen:
            others.insert(0, Share(self.bases.get(key, 0), "base"))
        others.append(Share(self.progress.bought.get(key, 0), "bought"))
        others.append(Share(self.progress.adjusted.get(key, 0), "adjusted"))
        others = [share for share in others if share.points]
        own = self.values[key] - sum(share.points for share in others)
        if own == 0 and others:
            return others
        return [Share(own), *others]

    def explanation(self, key: str) -> str:
        """Where a number comes from, as "17 = 15 + 2 Soldier"."""
        first, *rest = self.shares(key)
        words = [f"{self.values[key]:,} =", f"{first.points:,} {first.source}".rstrip()]
        for share in rest:
            words.append(f"{'+' if share.points > 0 else '−'} {abs(share.points):,} {share.source}")
        return " ".join(words)

    def as_read_by(self, key: str, name: str) -> int:
        """What a name stands for in the formula of a number."""
        number = self.number(key)
        reads = self._inputs if number.role is Role.DERIVED else self.values
        return int(_Scope(self, reads, number.subject, {}).number(name))

    def has_tag(self, key: str, tag: str) -> bool:
        """Whether a stat is in a step or group, or has a tag from the file or from a chosen option."""
        if tag in self.number(key).tags:
            return True
        if tag not in self._marked:
            by_option = self.plan.marks.get(tag, {})
            self._marked[tag] = {each for one in by_option if self.values.get(one) for each in by_option[one]}
        return key in self._marked[tag]

    def members(self, among: str) -> Iterator[str]:
        """The keys of the character's numbers in a step, group or tag, own entries included."""
        for key in self.plan.members.get(among, ()):
            if key in self.values and self.has_tag(key, among):
                yield key
        for key, number in self._own_numbers.items():
            if among in number.tags:
                yield key

    def _is_given(self, number: Number) -> bool:
        """Of a skipped step, a character has each stat that is added to, and what is derived from it."""
        if number.subject is None or not self.applies(number.step_id):
            return False
        if number.role is Role.DERIVED:
            return number.subject in self.values
        return number.key in self.plan.additions and self._gather_additions(number.key) > 0

    def _work_out(self, number: Number) -> None:
        if number.role is Role.SCORE:
            self._score(number, self.build.scores.get(number.key))
        elif number.role is Role.OPTION:
            self._inputs[number.key] = self.values[number.key] = int(number.key in self._options)
        elif number.role is Role.STEP:
            self._step(number)
        elif number.role is Role.OWN_ENTRIES:
            self._own_entries(number)
        elif number.role is Role.AVERAGE:
            for numbers in (self._inputs, self.values):
                parts = [numbers.get(key, 0) for key in number.average_of]
                numbers[number.key] = sum(parts) // len(parts)
        elif self.holds(number.when, number.subject):
            self._computed(number)

    def _step(self, number: Number) -> None:
        step_id = number.key.removeprefix(step_key(""))
        if self.holds(number.when):
            self._steps_that_apply.add(step_id)
            if step_id not in self._skipped:
                self._steps_in_use.add(step_id)
        self._inputs[number.key] = self.values[number.key] = int(self.in_use(step_id))

    def _score(self, number: Number, chosen: int | None) -> None:
        base = 0
        if number.base:
            base = self.bases[number.key] = self.amount(number.base, number.key)
        if chosen is None:
            chosen = 0 if number.start is None else self.amount(number.start, number.key) - base
        elif number.key in self._with_bases:
            chosen -= base
        self.chosen[number.key] = chosen
        self._store(number, base + chosen)

    def _own_entries(self, template: Number) -> None:
        step_id = template.step_id
        entries = {own_key(step_id, entry.name): entry for entry in self.build.own.get(step_id, ())}
        for key, entry in self.progress.written.items():
            if step_of_own_key(key) == step_id:
                entries.setdefault(key, replace(entry, score=0))
        for key, entry in entries.items():
            links = (entry.linked,) if entry.linked else ()
            number = replace(template, key=key, subject=key, name=entry.name, role=Role.SCORE, links=links)
            self.own[key], self._own_numbers[key] = entry, number
            self._score(number, entry.score)

    def _computed(self, number: Number) -> None:
        base = number.base
        for source, size in self.plan.budgets.get(number.key, ()):
            if self.values.get(source.key):
                base = size
                break
        if isinstance(base, str):
            reads = self._inputs if number.role is Role.DERIVED else self.values
            base = self.plan.formula(base).result(_Scope(self, reads, number.subject, {}))
        if base is not None:
            self._store(number, base)

    def _store(self, number: Number, value: int) -> None:
        key = number.key
        if key in self.plan.additions:
            value += self._gather_additions(key)
        if self._inputs is self.values:
            self.values[key] = value
            return
        bought, adjusted = self.progress.bought.get(key, 0), self.progress.adjusted.get(key, 0)
        self.values[key] = self._known.get(key, value + bought + adjusted)
        if not number.passes_on:
            self._inputs[key] = value
        elif self._follow:
            self._inputs[key] = self.values[key]
        else:
            self._inputs[key] = self.values[key] - bought

    def _gather_additions(self, key: str) -> int:
        added = self._added[key] = []
        for source, amount in self.plan.additions[key]:
            if levels := self.values.get(source.key):
                # A plain number is added for each level. A formula can read the level itself.
                points = amount * levels if isinstance(amount, int) else self.amount(amount, source.subject)
                added.append((source, points))
        return self.added(key)


class _Scope:
    """The numbers as one formula sees them."""

    __slots__ = ("evaluation", "numbers", "subject", "words")

    def __init__(
        self, evaluation: Evaluation, numbers: dict[str, int], subject: str | None, words: dict[str, int]
    ) -> None:
        self.evaluation, self.numbers, self.subject, self.words = evaluation, numbers, subject, words
        if subject is not None:
            linked = evaluation.number(subject).linked or ""
            self.words = {"score": numbers.get(subject, 0), "linked": numbers.get(linked, 0), **words}

    def number(self, name: str) -> int:
        if name in self.words:
            return self.words[name]
        if name in self.numbers:
            return self.numbers[name]
        plan = self.evaluation.plan
        if name in plan.numbers or name in plan.aliases:
            return self.numbers.get(plan.aliases.get(name, name), 0)
        if name in plan.members and self.subject is not None:
            return self.evaluation.has_tag(self.subject, name)
        if name == XP_EARNED:
            return self.evaluation.progress.earned
        return plan.labels.get(name, 0)

    def look_up(self, table: str, row: int) -> int:
        return self.evaluation.plan.look_up(table, row)

    def total(self, function: str, among: str, each: Function | None) -> int:
        # A total cannot read the stat of the formula around it, so one answer serves every stat that asks.
        totals, asked = (
            self.evaluation._totals,
            (function, among, each, self.numbers is self.evaluation.values),
        )
        if asked not in totals:
            results = []
            for key in self.evaluation.members(among):
                if each is None:
                    results.append(self.numbers[key])
                else:
                    results.append(each(_Scope(self.evaluation, self.numbers, key, {})))
            totals[asked] = sum(results) if function == "sum" else sum(map(bool, results))
        return totals[asked]
