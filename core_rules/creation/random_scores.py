"""Setting one step's scores at random, with an eye on its pools. Whoever asks judges the result."""

from collections import Counter
from collections.abc import Collection, Mapping
from random import Random

from core_rules import limits
from core_rules.character.build import Build, Scores
from core_rules.engine.exact_totals import MOST_ABOVE_THE_LEAST, ExactTotals
from core_rules.engine.game import ScoredStep
from core_rules.engine.requirements import unmet_by
from core_rules.engine.sharing import Balance, Bill, difference, has_no_payer
from core_rules.engine.spending import Spending
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.schema.fields import Stat

# Where nothing limits what can be taken, such as flaws, a random character takes at most this many.
_MOST_UNPRICED = 2
_WORK_OF_A_BILL = 40
_WORK_OF_A_POOL = 5
_FEW = 6


class Dealer:
    """It sees every other number as it was when it began, and sets no score below `least`."""

    def __init__(self, step: ScoredStep, spending: Spending, least: Scores, rng: Random) -> None:
        self.step, self.spending, self.evaluation = step, spending, spending.evaluation
        self.least, self.rng = least, rng
        self.scores: dict[str, int] = {}
        self.bill: Bill = Counter()
        self.stats = rng.sample(step.all_stats, len(step.all_stats))
        # Pricing the other steps has counted too, and in a large game that alone can reach the limit.
        self._work_allowed = self.evaluation.work + limits.WORK

    @property
    def build(self) -> Build:
        return self.evaluation.build.with_scores(self.scores)

    def now(self, stat: Stat) -> Scores:
        return {key: self.scores.get(key, self.evaluation.chosen[key]) for key in self.step.keys_of(stat.id)}

    def ways(self, stat: Stat) -> list[Scores]:
        """Each way to set a stat, lowest first."""
        ways: list[Scores] = []
        for way in self.step.settable(stat, self.evaluation):
            self.evaluation.work += 1
            if all(score >= self.least.get(key, score) for key, score in way.items()):
                ways.append(way)
        return ways or [self.now(stat)]

    def some_ways(self, stat: Stat) -> list[Scores]:
        """Other ways to set a stat, shuffled. Of a wide range, the nearest and some at random."""
        ways, now = self.ways(stat), self.now(stat)
        place = ways.index(now) if now in ways else 0
        places = [*range(place - _FEW, place + _FEW), *self.rng.choices(range(len(ways)), k=2 * _FEW)]
        found = [ways[each] for each in set(places) if 0 <= each < len(ways) and ways[each] != now]
        return self.rng.sample(found, len(found))

    def set(self, stat: Stat, way: Scores) -> None:
        self.bill = self.bill_with(stat, way)
        self.scores |= way

    def place(self, array: list[int]) -> None:
        """Give each number to the first stat that can take it."""
        for number in array:
            for stat in self.stats:
                if self.is_spent:
                    return
                if stat.id not in self.scores and self.try_to_set(stat, {stat.id: number}, {}):
                    break

    def deal(self, kept_back: Mapping[str, int]) -> None:
        """Raise stats from their lowest, by random amounts, until the pools hold only what is kept back."""
        growing, unpriced = [], []
        for stat in self.stats:
            if self.is_spent:
                break
            ways = self.ways(stat)
            if ways[0] != self.now(stat):
                self.set(stat, ways[0])
            if self.bill_with(stat, ways[-1]).total() > self.bill.total():
                growing.append((stat, ways))
            elif not self.least:
                unpriced.append((stat, ways))
        if self.step.kind == "list":
            unpriced = [(stat, ways[1:] or ways) for stat, ways in unpriced]
            del unpriced[self.rng.randint(0, _MOST_UNPRICED) :]
        for stat, ways in unpriced:
            self.try_to_set(stat, self.rng.choice(ways), {})
        while growing and not self.is_spent:
            stat, ways = growing.pop(0)
            rise = self._random_rise(len(ways) - 1)
            while rise and not self.try_to_set(stat, ways[rise], kept_back):
                rise //= 2
            if rise:
                growing.append((stat, ways[rise:]))
        self._spend_the_rest(kept_back)

    def _spend_the_rest(self, kept_back: Mapping[str, int]) -> None:
        """Uneven costs can leave points that no one rise takes. Setting a few stats afresh may use them."""
        balances = self._balances(self.bill)
        left = sum(balances[pool_id].left - least for pool_id, least in kept_back.items())
        if left <= 0 or self.step.kind != "point_buy" or self.is_spent:
            return
        stats, spent = self.stats[:_FEW], self.bill.total()
        ways = [{self.bill_with(s, way).total() - spent: way for way in self.ways(s)} for s in stats]
        if not 0 <= left - sum(map(min, ways)) <= MOST_ABOVE_THE_LEAST:
            return
        totals = ExactTotals(ways, left)
        if totals.best <= 0:
            return
        before = dict(self.scores), self.bill
        changes = zip(totals.random_costs(self.rng), stats, ways, strict=True)
        # What gives points back comes first, to pay for the rest.
        for cost, stat, of_the_stat in sorted(changes, key=lambda change: change[0]):
            if not self.try_to_set(stat, of_the_stat[cost], kept_back):
                self.scores, self.bill = before
                return

    def make_up(self, to_empty: Collection[str]) -> None:
        """Change a few more stats, so that these pools come to 0 and the others to where they stood."""
        aims = {key: 0 if key in to_empty else max(b.left, 0) for key, b in self.spending.balances.items()}

        def over(bill: Bill) -> list[int]:
            return [balance.left - aims[key] for key, balance in self._balances(bill).items()]

        missed = over(self.bill)
        held = [stat for stat in self.stats if stat.id in self.evaluation.held]
        for stat in [*held[:_FEW], *self.stats[-_FEW:]]:
            if not any(missed) or stat.id in self.scores or not (ways := self.some_ways(stat)):
                continue
            total = self.bill.total() + sum(missed)
            way = min(ways, key=lambda way: abs(self.bill_with(stat, way).total() - total))
            after = over(self.bill_with(stat, way))
            if sum(map(abs, after)) < sum(map(abs, missed)) and self.try_to_set(stat, way, {}):
                missed = after

    @property
    def is_spent(self) -> bool:
        return self.evaluation.work > self._work_allowed

    def _random_rise(self, room: int) -> int:
        if not room:
            return 0
        if isinstance(self.step, ScaledStep):  # one long leap would take the whole budget
            return self.rng.randint(1, min(room, _FEW))
        rise = self.rng.randint(1, room)
        return rise - rise % self.step.definition.step_size or rise

    def bill_with(self, stat: Stat, way: Scores) -> Bill:
        self.evaluation.work += _WORK_OF_A_BILL
        if isinstance(self.step, ScaledStep):  # its stats share the free Scale-ups
            return self.step.bill_change(self.evaluation, {**self.scores, **way})
        bill = self.step.bill_change(self.evaluation, way)
        if stat.id in self.scores:
            bill = difference(bill, self.step.bill_change(self.evaluation, self.now(stat)))
        bill.update(self.bill)
        return bill

    def _balances(self, bill: Bill) -> dict[str, Balance]:
        self.evaluation.work += _WORK_OF_A_POOL * len(self.spending.balances) * (1 + len(bill))
        return self.spending.balances_after(bill)

    def try_to_set(self, stat: Stat, way: Scores, kept_back: Mapping[str, int]) -> bool:
        """Set a stat if that is legal and leaves what is kept back, and say whether it was."""
        evaluation, bill = self.evaluation, self.bill_with(stat, way)
        if has_no_payer(bill) or self.step.out_of_reach(stat, evaluation, way):
            return False
        score = evaluation.given(stat.id) + way[stat.id]
        if way[stat.id] and unmet_by(evaluation, stat.id, in_play=False, score=score):
            return False
        balances = self._balances(bill) if kept_back else {}
        if any(balances[pool_id].left < least for pool_id, least in kept_back.items()):
            return False
        self.bill = bill
        self.scores |= way
        return True
