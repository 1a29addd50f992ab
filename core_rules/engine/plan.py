"""A game's numbers, indexed and put in the order in which they can be worked out.

A plan accepts any game, however broken: a formula that cannot be read gives 0, and a circle is cut. That lets
the audit list every mistake in a file at once.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from core_rules.engine.numbers import THING_ROLES, Number, Role, budget_key, counter_key, step_key
from core_rules.engine.ordering import Ordering, in_order
from core_rules.engine.schedule import Schedule, Visits, gates_of
from core_rules.errors import Refusal
from core_rules.formulas.formula import Formula, parse
from core_rules.formulas.parsing import is_reserved
from core_rules.schema.counters import Counter as CounterDefinition
from core_rules.schema.pools import Pool
from core_rules.schema.requirements import Requirement
from core_rules.schema.things import EQUIPPED, WorkedFact

XP_EARNED = "xp_earned"
_GATED_ROLES = (Role.STEP, Role.POOL, Role.DERIVED, Role.FEATURE)


class Addition(NamedTuple):
    """What one number gives to another."""

    source: Number
    amount: int | str


class Plan:
    def __init__(
        self,
        numbers: Iterable[Number],
        pools: Iterable[Pool],
        tables: Mapping[str, Mapping[int, int]],
        labels: Mapping[str, int],
        requirements: Sequence[Requirement],
        counters: Iterable[CounterDefinition],
        worked_facts: Iterable[WorkedFact] = (),
    ) -> None:
        self.numbers = {number.key: number for number in numbers}
        self.pools = {pool.id: pool for pool in pools}
        self.tables = {name: sorted(rows.items()) for name, rows in tables.items()}
        self.labels = labels
        """The scores that formulas can name by their label, such as d8."""
        self.requirements = requirements
        """Those of the game as a whole."""
        self.counters = {counter_key(counter.id): counter for counter in counters}
        self.worked_facts = {fact.id: fact for fact in worked_facts}
        self._formulas: dict[str, Formula] = {}
        self._derived_from: dict[str, set[str]] = {}
        self._with_overflow: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._visits: dict[frozenset[str], Visits] = {}

    def formula(self, text: str) -> Formula:
        if text not in self._formulas:
            try:
                self._formulas[text] = parse(text)
            except Refusal:
                self._formulas[text] = parse("0")
        return self._formulas[text]

    def with_role(self, role: Role) -> list[Number]:
        """Without the templates."""
        return self._by_role.get(role, [])

    @cached_property
    def _by_role(self) -> dict[Role, list[Number]]:
        by_role = defaultdict(list)
        for number in self.numbers.values():
            if not number.is_template:
                by_role[number.role].append(number)
        return dict(by_role)

    def look_up(self, table: str, row: int) -> int:
        """The value in the last row that is not above this one, or 0 if there is none."""
        rows = self.tables.get(table, [])
        found = bisect_right(rows, row, key=lambda pair: pair[0])
        return rows[found - 1][1] if found else 0

    @cached_property
    def step_places(self) -> dict[str, int]:
        """Each step's place in the game's order, by id."""
        steps = self.with_role(Role.STEP)
        return {step.key.removeprefix(step_key("")): place for place, step in enumerate(steps)}

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The other names that formulas have for numbers. A counter gives way to whatever shares its id."""
        options = [number.key for number in self.with_role(Role.OPTION)]
        uses = Counter(key.partition(".")[2] for key in options)
        aliases = {key.partition(".")[2]: key for key in options if uses[key.partition(".")[2]] == 1}
        aliases = {name: key for name, key in aliases.items() if name not in self.members}
        aliases |= {step_id: step_key(step_id) for step_id in self.step_places}
        for key, counter in self.counters.items():
            aliases.setdefault(f"counters.{counter.id}", key)
            if counter.id not in self.members and counter.id not in self.labels and counter.id != XP_EARNED:
                aliases.setdefault(counter.id, key)
        for key in self.numbers:
            if is_reserved(key):
                aliases[f"stats.{key}"] = key
        return {name: key for name, key in aliases.items() if name not in self.numbers}

    @cached_property
    def _tagged(self) -> dict[str, list[str]]:
        tagged = defaultdict(list)
        for number in self.numbers.values():
            for tag in sorted(number.tags):
                tagged[tag].append(number.key)
        return dict(tagged)

    @cached_property
    def marks(self) -> dict[str, dict[str, list[str]]]:
        """For each tag that options give: the keys that each of those options gives it to."""
        marks: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for number in self.numbers.values():
            for tag, ids in number.marks.items():
                marks[tag][number.key] = self._expanded(ids, self._tagged)
        return dict(marks)

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The keys in each step, group and tag, with those that some option could give the tag to."""
        members = dict(self._tagged)
        for tag, by_option in self.marks.items():
            keys = [key for marked in by_option.values() for key in marked if key in self.numbers]
            members[tag] = list(dict.fromkeys([*members.get(tag, []), *keys]))
        return members

    def expand(self, ids: Iterable[str]) -> list[str]:
        """The ids, with that of a step, group or tag replaced by the keys of its stats and entries."""
        return self._expanded(ids, self.members)

    def _expanded(self, ids: Iterable[str], members: Mapping[str, list[str]]) -> list[str]:
        keys: list[str] = []
        for each in ids:
            number = self.numbers.get(each)
            scores = [key for key in members.get(each, []) if self.numbers[key].role is Role.SCORE]
            if scores and (number is None or number.role is Role.AVERAGE):
                keys += scores
            else:
                keys.append(each)
        return list(dict.fromkeys(keys))

    def target_of(self, name: str) -> str:
        """The key that `adds` means by a name. A step or a group stands for its budget."""
        if name not in self.numbers and budget_key(name) in self.numbers:
            return budget_key(name)
        return name

    @cached_property
    def stat_keys(self) -> frozenset[str]:
        """The keys of what can be bought or adjusted: scores, derived stats and lasting pools."""
        keys = [key for key, number in self.numbers.items() if number.role in (Role.SCORE, Role.DERIVED)]
        return frozenset([*keys, *(pool.id for pool in self.pools.values() if pool.lasting)])

    @cached_property
    def steps_with_derived(self) -> frozenset[str]:
        """The ids of the steps with stats that each have something derived from them."""
        return frozenset(number.step_id for number in self.with_role(Role.DERIVED))

    @cached_property
    def places(self) -> dict[str, int]:
        """Each number's place in the game's file, by key."""
        return {key: place for place, key in enumerate(self.numbers)}

    @cached_property
    def additions(self) -> dict[str, list[Addition]]:
        """What may be added to each number."""
        additions = defaultdict(list)
        for number in self.numbers.values():
            for name, amount in number.adds.items():
                additions[self.target_of(name)].append(Addition(number, amount))
        return dict(additions)

    def _by_target(self, table_of: Callable[[Number], Mapping[str, int | str]]) -> dict[str, list[Addition]]:
        """One table of every number, gathered by the keys that it names."""
        found = defaultdict(list)
        for number in self.numbers.values():
            for key, amount in table_of(number).items():
                found[key].append(Addition(number, amount))
        return dict(found)

    @cached_property
    def floors(self) -> dict[str, list[Addition]]:
        """What may raise each number to at least some value."""
        return self._by_target(lambda number: number.at_least)

    @cached_property
    def last_words(self) -> dict[str, list[Addition]]:
        """What may have the last word on each number, in the file's order."""
        return self._by_target(lambda number: number.becomes)

    @cached_property
    def gifts(self) -> dict[str, list[Addition]]:
        """What may give each entry, feature, item, condition and counter."""
        gifts = defaultdict(list)
        for number in self.numbers.values():
            for name, count in number.gives.items():
                gifts[self.gift_key(number, name)].append(Addition(number, count))
        return dict(gifts)

    def gift_key(self, giver: Number, name: str) -> str:
        """The key that `gives` means by a name. The feature Rage can give the counter Rage."""
        number = self.numbers.get(name)
        is_a_thing = number is not None and (number.is_entry or number.role in THING_ROLES)
        if counter_key(name) in self.counters and (not is_a_thing or name == giver.key):
            return counter_key(name)
        return name

    @cached_property
    def fact_values(self) -> dict[str, set[int]]:
        """The values that each fact has, among all the things that have it."""
        values = defaultdict(set)
        for number in self.numbers.values():
            for name, value in number.facts.items():
                values[name].update([value, 1] if name == EQUIPPED else [value])
        return dict(values)

    def owners_of_fact(self, name: str) -> list[str]:
        """The key of the thing in `mail.weight` or, in `class.hit_die`, those of the step's options."""
        owner, _, fact = name.rpartition(".")
        if fact not in self.fact_values or name in self.numbers or name in self.aliases:
            return []
        keys = [owner if owner in self.numbers else self.aliases.get(owner, "")]
        if keys == [step_key(owner)]:
            keys = [key for key in self.members.get(owner, ()) if self.numbers[key].role is Role.OPTION]
        return [key for key in keys if key in self.numbers and fact in self.numbers[key].facts]

    @cached_property
    def budgets(self) -> dict[str, list[Addition]]:
        """The sizes that options may give each pool."""
        return self._by_target(lambda number: number.budgets)

    @cached_property
    def pool_order(self) -> Ordering:
        """Each pool before the one that it overflows into."""
        feeders: dict[str, list[str]] = {pool_id: [] for pool_id in self.pools}
        for pool in self.pools.values():
            if pool.overflow and pool.overflow.pool in feeders:
                feeders[pool.overflow.pool].append(pool.id)
        return in_order(feeders)

    @cached_property
    def pools_in_order(self) -> list[Pool]:
        return [self.pools[pool_id] for pool_id in self.pool_order.keys]

    def can_have_pool(self, pool_id: str) -> bool:
        """Whether any character has the pool. A step's own is there only if something gives it a size."""
        return pool_id in self.pools and (self.numbers[pool_id].base is not None or pool_id in self.budgets)

    def with_overflow(self, pool_ids: Iterable[str]) -> tuple[str, ...]:
        """The pools, then those that they overflow into."""
        asked = tuple(pool_ids)
        if asked not in self._with_overflow:
            reached = [pool_id for pool_id in dict.fromkeys(asked) if pool_id in self.pools]
            for pool_id in reached:
                overflow = self.pools[pool_id].overflow
                if overflow and overflow.pool in self.pools and overflow.pool not in reached:
                    reached.append(overflow.pool)
            self._with_overflow[asked] = tuple(reached)
        return self._with_overflow[asked]

    @cached_property
    def ordering(self) -> Ordering:
        return in_order(self.needs)

    @cached_property
    def order(self) -> list[Number]:
        """Each number after all that it is worked out from."""
        return [self.numbers[key] for key in self.ordering.keys if key in self.numbers]

    @cached_property
    def schedule(self) -> Schedule:
        gates = {number.key: self._gates(number) for role in _GATED_ROLES for number in self.with_role(role)}
        return Schedule(self.order, self.needs, self.members, self.marks, gates)

    def visits_for(self, wanted: frozenset[str] | None) -> Visits:
        """What must be visited to work out some numbers or, with None, all."""
        if wanted is None:
            return self.schedule.visits
        if wanted not in self._visits:
            self._visits[wanted] = self.schedule.visits_among(set(self.all_needed_by(wanted)))
        return self._visits[wanted]

    def _gates(self, number: Number) -> list[str] | None:
        if number.role is Role.FEATURE and number.key in self.gifts:
            return []  # whatever gives it wakes it
        return gates_of(number, self.formula(number.when or "1"), self.numbers, self.aliases)

    def all_read_by(self, formulas: Iterable[str]) -> list[str]:
        """The keys that some formulas depend on, however indirectly, nearest first."""
        return self.all_needed_by(key for text in formulas for key in self.keys_read(text, None))

    def all_needed_by(self, keys: Iterable[str]) -> list[str]:
        """These keys and all that they depend on, nearest first."""
        reached = list(dict.fromkeys(keys))
        seen = set(reached)
        for key in reached:
            unseen = [each for each in self.needs.get(key, []) if each not in seen]
            seen.update(unseen)
            reached += unseen
        return reached

    def all_that_follow(self, sources: Iterable[str]) -> dict[str, str]:
        """These keys and all that depend on them, however indirectly, each with a source that it follows."""
        found = {key: key for key in sources}
        for key in self.ordering.keys:
            for needed in self.needs[key]:
                if needed in found:
                    found.setdefault(key, found[needed])
        return found

    def derived_from_step(self, step_id: str) -> set[str]:
        """The keys of the derived stats that depend on a step, however indirectly."""
        if step_id not in self._derived_from:
            following = self.all_that_follow([step_key(step_id)])
            derived = [number.key for number in self.with_role(Role.DERIVED)]
            self._derived_from[step_id] = following.keys() & derived
        return self._derived_from[step_id]

    def last_step_read(self, text: str, among: Container[str] | None = None) -> str:
        """The id of the latest step, or of the latest among these, that a formula depends on."""
        read = set(self.all_read_by([text]))
        for step_id in reversed(self.step_places):
            if step_key(step_id) in read and (among is None or step_id in among):
                return step_id
        return ""

    @cached_property
    def changing_in_play(self) -> dict[str, str]:
        """Each number that moves with a counter, and the name of that counter."""
        following = self.all_that_follow(self.counters)
        return {key: self.counters[source].name for key, source in following.items()}

    @cached_property
    def passing(self) -> set[str]:
        """The keys of the items and conditions, and of the features that come and go with one."""
        found = {key for key, number in self.numbers.items() if number.is_switched_in_play}
        for key in self.ordering.keys:
            follows = key.startswith("members:") or (
                key in self.numbers and self.numbers[key].role is Role.FEATURE
            )
            if follows and not found.isdisjoint(self.needs[key]):
                found.add(key)
        return found

    def names_read_by(self, key: str) -> list[str]:
        """The keys of the numbers that a number is worked out from directly."""
        return [each for each in self.needs[key] if each in self.numbers and ":" not in each]

    def name_of(self, name: str) -> str:
        """What people call the number, step, group or tag that a file names so."""
        number = self.numbers.get(self.target_of(name)) or self.numbers.get(self.aliases.get(name, ""))
        return number.name if number else name.replace("_", " ")

    @cached_property
    def needs(self) -> dict[str, list[str]]:
        """What must come before each key. A set has keys of its own here, so that the graph stays small."""
        needs = {key: self._needs_of(number) for key, number in self.numbers.items()}
        for name, keys in self.members.items():
            needs[f"marks:{name}"] = list(self.marks.get(name, ()))
            needs[f"members:{name}"] = [*keys, f"marks:{name}"]
            needs[f"links:{name}"] = self.expand(link for key in keys for link in self.numbers[key].links)
        return needs

    def _needs_of(self, number: Number) -> list[str]:
        needs = list(number.average_of)
        if number.step_id:
            needs.append(step_key(number.step_id))
        for amount in (number.when, number.base, number.start):
            needs += self.keys_read(amount, number.subject)
        if number.role is Role.COUNTER:
            needs += self.keys_read(number.lowest[0], None)
        for effects in (self.additions, self.budgets, self.floors, self.last_words, self.gifts):
            for source, amount in effects.get(number.key, ()):
                needs += [source.key, *self.keys_read(amount, source.subject)]
        return needs

    def keys_read(self, amount: int | str | None, subject: str | None) -> list[str]:
        """What a formula needs, as keys of `needs`."""
        if not isinstance(amount, str):
            return []
        formula = self.formula(amount)
        keys = []
        for name in formula.names:
            if subject in self.numbers and name == "score":
                keys.append(subject)
            elif subject in self.numbers and name == "linked":
                keys += self.expand(self.numbers[subject].links)
            else:
                keys += self._keys_behind(name)
        for among, each in formula.totals:
            keys.append(f"members:{among}")
            for name in each.names if each else ():
                keys += [f"links:{among}"] if name == "linked" else self._keys_behind(name)
        return keys

    def _keys_behind(self, name: str) -> list[str]:
        if name in self.numbers:
            return [name]
        if owners := self.owners_of_fact(name):
            # Only whether it is equipped, and which option is chosen, differ from character to character.
            is_fixed = name.partition(".")[0] not in self.step_places and not name.endswith(f".{EQUIPPED}")
            return [] if is_fixed else owners
        return [self.aliases.get(name, f"marks:{name}")]
