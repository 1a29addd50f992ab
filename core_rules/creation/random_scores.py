"""One bounded try at random scores for a point buy or a list. Whoever asks judges the result."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from core_rules import limits
from core_rules.character.build import Build, OwnEntry
from core_rules.engine.requirements import unmet_by
from core_rules.engine.sharing import Bill, difference, has_no_payer
from core_rules.engine.spending import Spending
from core_rules.engine.steps.stats import StatStep

# Where nothing limits what can be taken, such as flaws, a random character takes at most this many.
_MOST_UNPRICED = 2
_WORK_OF_A_POOL = 10


def from_cleared(step: StatStep, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
    dealer = _Dealer(step, spending, kept_back, rng)
    if arrays := step.open_arrays(spending.evaluation):
        dealer.place(rng.choice(arrays))
    else:
        dealer.take_unpriced()
        dealer.spend()
    return dealer.with_own_entries()


def topped_up(step: StatStep, spending: Spending, rng: Random) -> Build:
    dealer = _Dealer(step, spending, {}, rng)
    if not step.arrays:
        dealer.spend()
    return dealer.build


class _Dealer:
    """Hands out points. It sees the other steps' numbers as they were when it began."""

    def __init__(self, step: StatStep, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> None:
        self.step, self.spending, self.evaluation, self.rng = step, spending, spending.evaluation, rng
        self.scores: dict[str, int] = {}
        self.bill: Bill = Counter()
        self.keys = [stat.id for stat in step.all_stats]
        rng.shuffle(self.keys)
        self.least_left = {
            pool_id: min(kept_back.get(pool_id, 0), balance.left)
            for pool_id, balance in spending.balances.items()
        }

    @property
    def build(self) -> Build:
        return self.evaluation.build.with_scores(self.scores)

    def place(self, array: list[int]) -> None:
        """Give each number to the first stat that can take it."""
        for number in array:
            for key in self.keys:
                if self._is_spent:
                    return
                if key not in self.scores and self._set(key, number):
                    break

    def take_unpriced(self) -> None:
        """Set what no pool limits: any score of a point buy, and a few entries of a list."""
        unpriced = [key for key in self.keys if not self._is_spent and not self._costs_points(key)]
        is_list = self.step.kind == "list"
        if is_list:
            unpriced = unpriced[: self.rng.randint(0, _MOST_UNPRICED)]
        for key in unpriced:
            low, high = self.step.span(key, self.evaluation)
            if low < high:
                self._set(key, self.rng.randint(low + is_list, high))

    def spend(self) -> None:
        """Raise stats by random amounts until nothing more is affordable."""
        growing = [key for key in self.keys if not self._is_spent and self._costs_points(key)]
        while growing and not self._is_spent:
            key = growing.pop(0)
            now = self.scores.get(key, self.evaluation.chosen[key])
            room = self.step.span(key, self.evaluation)[1] - now
            rise = self.rng.randint(1, room) if room > 0 else 0
            rise = rise - rise % self.step.definition.step_size or rise
            while rise and not self._set(key, now + rise):
                rise //= 2
            if rise:
                growing.append(key)

    def with_own_entries(self) -> Build:
        """The build, with stand-ins written in where the step has nothing else to spend its points on."""
        build, step = self.build, self.step
        if step.own is None or step.all_stats:
            return build
        owed = [b.left for b in self.spending.balances_of(step.pool_ids[:1]) if b.pool.must_spend_all]
        links = [key for key in step.link_choices(self.evaluation) if self.evaluation.values[key] > 0]
        name = (step.own.example or step.own.name)[: limits.NAME - 3]
        for number in range(1, min(sum(owed), 10) + 1):
            linked = self.rng.choice(links) if links else None
            build = build.with_own(
                step.id, OwnEntry(name if number == 1 else f"{name} {number}", linked=linked)
            )
        return build

    @property
    def _is_spent(self) -> bool:
        return self.evaluation.work > limits.WORK

    def _costs_points(self, key: str) -> bool:
        highest = self.step.span(key, self.evaluation)[1]
        return self.step.bill_change(self.evaluation, {key: highest}).total() > 0

    def _set(self, key: str, chosen: int) -> bool:
        """Set a stat if that is legal and affordable, and say whether it was."""
        step, evaluation = self.step, self.evaluation
        evaluation.work += _WORK_OF_A_POOL * (1 + len(self.least_left) * (1 + len(self.bill)))
        if step.out_of_reach(step.stat_of[key], evaluation, {key: chosen}):
            return False
        if unmet_by(evaluation, key, in_play=False, score=evaluation.given(key) + chosen):
            return False
        before = step.stat_bill(key, self.scores.get(key, evaluation.chosen[key]), evaluation)
        bill = difference(step.stat_bill(key, chosen, evaluation), before)
        if has_no_payer(bill):
            return False
        bill.update(self.bill)
        balances = self.spending.balances_after(bill)
        if any(balances[pool_id].left < least for pool_id, least in self.least_left.items()):
            return False
        self.scores[key], self.bill = chosen, bill
        return True
