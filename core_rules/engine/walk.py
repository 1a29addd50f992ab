"""Working out an evaluation: each number that the character may have is visited once, in the plan's order."""

from collections.abc import Collection
from dataclasses import replace
from heapq import heappop, heappush

from core_rules.character.build import listed_key, own_key, step_of_own_key
from core_rules.character.state import CharacterState
from core_rules.engine.evaluation import Circumstances, Evaluation
from core_rules.engine.numbers import THING_ROLES, Number, Role, option_key, step_key
from core_rules.engine.plan import Plan


class Walk(Evaluation):
    def __init__(self, plan: Plan, character: CharacterState, circumstances: Circumstances) -> None:
        super().__init__(plan, character, circumstances)
        self._pending: dict[str, list[tuple[Number, int | str]]] = {}
        self._floors: dict[str, list[tuple[Number, int | str]]] = {}
        self._with_a_last_word: set[str] = set()
        self._gifts: dict[str, list[tuple[Number, int]]] = {}
        self._walk()

    def _walk(self) -> None:
        order, known = self.plan.order, self.circumstances.known
        always, self._asleep = self.plan.visits_for(self.circumstances.only)
        self._queue = list(always)
        self._position = -1
        progress = self.progress
        for keys in (self.build.scores, progress.bought, progress.adjusted, self.circumstances.carried):
            self._wake(keys)
        self._wake(self.circumstances.conditions)
        # A number that a GM set is had even outside its step, and so is the stat that it belongs to.
        set_by_gm = {key for key in self.build.numbers if key in self.plan.numbers}
        set_by_gm |= {self.plan.numbers[key].subject or key for key in set_by_gm}
        self._wake(set_by_gm)
        for number in self.circumstances.own:
            self._own_numbers[number.key] = number
            self._inputs[number.key] = self.held[number.key] = 1
            self._take_effect(number)
        self._wake([option_key(*choice) for choice in self.build.choices.items()])
        self._wake([step_key(step_id) for step_id in self.circumstances.reached])
        if self.as_issued is not self:  # steps and pools are as they were there
            self._wake([step_key(step_id) for step_id in self.as_issued.steps_that_apply])
            self._wake(self.as_issued.held.keys() & self.plan.pools.keys())
        if known is not None:
            self._wake(known.held)
        while self._queue:
            position = heappop(self._queue)
            if position > self._position:
                self._position = position
                number = order[position]
                if number.step_id in self._steps_in_use or number.key in set_by_gm or self._is_given(number):
                    self._work_out(number)

    def _wake(self, keys: Collection[str]) -> None:
        asleep = self._asleep
        for key in keys:
            if key in asleep:
                heappush(self._queue, asleep[key])

    def _is_given(self, number: Number) -> bool:
        """Of a step not in use, a character has what is given or carried, and what is derived from that."""
        if number.role is Role.DERIVED:
            return number.subject in self.held
        if number.key in self._gifts:
            return self.plan.numbers[step_key(number.step_id)].allowed
        if number.role is not Role.SCORE or number.step_id not in self.steps_that_apply:
            return False
        if number.key in self.circumstances.carried:
            return True
        return number.key in self._pending and self._gather_additions(number.key) > 0

    def _work_out(self, number: Number) -> None:
        if number.is_template:
            self._own_entries(number)
        elif number.role is Role.SCORE:
            self._score(number, self.build.scores.get(number.key))
        elif number.role is Role.STEP:
            self._step(number)
        elif number.role is Role.OPTION:
            chosen = option_key(number.step_id, self.build.choices.get(number.step_id, ""))
            self._store(number, int(number.key == chosen))
        elif number.role in THING_ROLES:
            self._thing(number)
        elif number.role is Role.AVERAGE:
            for numbers in (self._inputs, self.held):
                parts = [numbers.get(key, 0) for key in number.average_of]
                numbers[number.key] = sum(parts) // len(parts)
        elif number.role is Role.POOL and self.as_issued is not self:
            if number.key in self.as_issued.held:
                self._gather_additions(number.key)
                self._inputs[number.key] = self.held[number.key] = self.as_issued.held[number.key]
        elif (value := self._computed(number)) is not None:
            self._store(number, value)

    def _step(self, number: Number) -> None:
        step_id = number.key.removeprefix(step_key(""))
        if step_id in self.circumstances.reached or self.as_issued.holds(number.when):
            self.steps_that_apply.add(step_id)
            if step_id not in self.circumstances.skipped:
                self._steps_in_use.add(step_id)
        self._inputs[number.key] = self.held[number.key] = int(self.in_use(step_id))

    def _thing(self, number: Number) -> None:
        key = number.key
        given = self._gather_additions(key)  # of an item, this is how many were issued
        if number.role is Role.ITEM:
            value = self.circumstances.carried.get(key, 0)
        elif number.role is Role.CONDITION:
            value = min(max(given, self.circumstances.conditions.get(key, 0)), int(number.highest[0]))
        else:
            value = int((given > 0 or key not in self.plan.gifts) and self.holds(number.when, key))
        if value:
            self._inputs[key] = self.held[key] = value
            self._take_effect(number)

    def _score(self, number: Number, chosen: int | None) -> None:
        base = 0
        if number.base:
            base = self.bases[number.key] = self.amount(number.base, number.key)
        if chosen is None:
            chosen = 0 if number.start is None else self.amount(number.start, number.key) - base
        elif number.key in self.circumstances.with_bases:
            chosen -= base
        self.chosen[number.key] = chosen
        self.scores_by_step.setdefault(number.step_id, []).append(number.key)
        self._store(number, base + chosen)
        self._wake(self.plan.schedule.followers.get(number.key, ()))

    def _own_entries(self, template: Number) -> None:
        """Each own entry is a stat like any other, made from the template. So is what is derived from it."""
        step_id = template.step_id
        entries = {own_key(step_id, entry.name): entry for entry in self.build.own.get(step_id, ())}
        for key, entry in self.progress.written.items():
            if step_of_own_key(key) == step_id:
                entries.setdefault(key, replace(entry, score=0))
        for key, entry in entries.items():
            number = replace(template, key=template.key + key.removeprefix(listed_key(key)), subject=key)
            if number.role is Role.SCORE:
                number = replace(number, name=entry.name, links=(entry.linked,) if entry.linked else ())
                self.own[key], self._own_numbers[key] = entry, number
                self._score(number, entry.score)
            elif (value := self._computed(number)) is not None:
                self._own_numbers[number.key] = number
                self._store(number, value)

    def _store(self, number: Number, value: int) -> None:
        key = number.key
        if key in self._pending or key in self._gifts:
            value += self._gather_additions(key)
        bought, adjusted = self.progress.bought.get(key, 0), self.progress.adjusted.get(key, 0)
        if key in self._gifts and not number.is_gear and set(number.highest) == {1}:
            value = min(value, 1 - bought)  # what is taken and also given is had once
            self.given_outright.add(key)
        if key in self._pending:
            value -= self._stop_additions(key, value + bought + adjusted)
        total, unbought = value + bought + adjusted, value + adjusted
        if key in self._floors:
            source, least = self._least(number)
            # Points bought on a stat are part of the score that is raised. On a derived stat they come after.
            if number.role is not Role.SCORE:
                value = max(value, least)
                least += bought + adjusted
            if least > total:
                self.raised[key] = source, least - total
                total = least
            unbought = max(unbought, least if number.role is Role.SCORE else least - bought)
        if key in self._with_a_last_word:
            value, total, unbought = self._after_last_words(key, value, total, unbought)
        if number.role is Role.DERIVED and (number.lowest or number.highest):
            self.cut_off[key] = total - number.within_range(total)
            value, total, unbought = map(number.within_range, (value, total, unbought))
        if self.circumstances.known is not None:
            known = self._known_or(key, total) or 0
            total, unbought = known, unbought + known - total
        total = self.held[key] = self.circumstances.carried.get(key, total)
        if self._inputs is not self.held:
            if not number.passes_on:
                self._inputs[key] = value
            elif self.circumstances.derived_follow_upgrades or key in self.circumstances.carried:
                self._inputs[key] = total
            else:
                self._inputs[key] = unbought
        if total:
            self._take_effect(number)

    def _stop_additions(self, key: str, total: int) -> int:
        """Take back what things add beyond their `adds_up_to`, and say how much that is."""
        added, taken = self.additions[key], 0
        for place, (source, points) in enumerate(added):
            if source.thing and source.thing.adds_up_to is not None:
                over = max(min(total - taken - source.thing.adds_up_to, points), 0)
                added[place], taken = (source, points - over), taken + over
        return taken

    def _after_last_words(self, key: str, value: int, total: int, unbought: int) -> tuple[int, int, int]:
        for source, amount in self.plan.last_words[key]:
            if not self.in_force(source.key):
                continue
            before = total
            value, total, unbought = (
                self.amount(amount, source.subject, so_far=each) for each in (value, total, unbought)
            )
            if total != before:
                self.last_changes.setdefault(key, []).append((source, total - before))
        return value, total, unbought

    def _least(self, number: Number) -> tuple[Number, int]:
        """The thing with the highest `at_least` for a number, and that with whatever is added after it."""
        best, least = max(self._amounts(self._floors[number.key]), key=lambda pair: pair[1])
        for source, points in self.additions.get(number.key, ()):
            if number.role is not Role.SCORE or source.key in self.plan.passing:
                least += points
        return best, least

    def _amounts(self, effects: list[tuple[Number, int | str]]) -> list[tuple[Number, int]]:
        return [(source, self.amount(amount, source.subject)) for source, amount in effects]

    def _take_effect(self, number: Number) -> None:
        """Pass on what a number that is not 0 does to those that come after it."""
        if gated := self.plan.schedule.gated.get(number.key):
            self._wake(gated)
        does_something = number.adds or number.at_least or number.becomes or number.gives
        if not does_something or not (level := self.in_force(number.key)):
            return
        for name, amount in number.adds.items():
            target = self.plan.target_of(name)
            self._pending.setdefault(target, []).append((number, amount))
            self._wake([target])
        for target, amount in number.at_least.items():
            self._floors.setdefault(target, []).append((number, amount))
            self._wake([target])
        for target in number.becomes:
            self._with_a_last_word.add(target)
            self._wake([target])
        for name, count in number.gives.items() if level > 0 else ():
            target = self.plan.gift_key(number, name)
            if target in self.plan.numbers and target not in self.plan.counters:
                times = level if self.plan.numbers[target].is_gear else 1
                self._gifts.setdefault(target, []).append((number, count * times))
                self._wake([target])

    def _gather_additions(self, key: str) -> int:
        added = self.additions[key] = []
        pending = self._pending.get(key, [])
        places = self.plan.places
        for source, amount in sorted(pending, key=lambda pair: places.get(pair[0].key, len(places))):
            if isinstance(amount, int):  # a plain number is added for each level
                added.append((source, amount * self.in_force(source.key)))
            else:
                added.append((source, self.amount(amount, source.subject)))
        if gifts := self._gifts.get(key):  # two kits are twice the rope, but a spell is known once
            added += gifts if self.number(key).is_gear else [max(gifts, key=lambda pair: pair[1])]
        return self.added(key)
