"""Setting one step's scores as a game prefers them, as far as its pools and requirements allow."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from core_rules import limits
from core_rules.character.build import Build, Scores
from core_rules.creation.judging import Assessment
from core_rules.creation.random_scores import Dealer
from core_rules.engine.game import ScoredStep
from core_rules.engine.preferences import Wanted
from core_rules.engine.requirements import unmet_by
from core_rules.engine.steps.stats import StatStep
from core_rules.schema.fields import Stat


class Setter:
    """It sees every other number as it was when it began. It leaves alone the stats that are `kept`."""

    def __init__(self, step: ScoredStep, found: Assessment, kept: Collection[str]) -> None:
        self.step, self.evaluation, self.kept = step, found.evaluation, kept
        self.dealer = Dealer(step, found.spending, {}, Random(0))
        self._is_blank = step.kind != "list" and not step.is_touched(found.build)
        self._left = {balance.pool.id: balance.left for balance in found.balances_of(step)}
        self._least_left = {pool_id: min(left, 0) for pool_id, left in self._left.items()}
        self.save(found.game.pools_best_left_for_the_shop)

    def save(self, pool_ids: Collection[str]) -> None:
        """Spend nothing from these pools."""
        self._least_left |= {key: left for key, left in self._left.items() if key in pool_ids}

    @property
    def build(self) -> Build:
        return self.dealer.build

    @property
    def has_changed(self) -> bool:
        return bool(self.dealer.scores)

    def is_locked(self, wanted: Wanted) -> bool:
        """Whether a requirement keeps the character from having any of it."""
        score = self.evaluation.held.get(wanted.key, 0) + 1
        return bool(unmet_by(self.evaluation, wanted.key, in_play=False, score=score))

    def take(self, wanted: Wanted) -> None:
        """Bring a stat as near to what is wanted as can be paid for."""
        stat = self.step.stat_of[wanted.key]
        if stat.id in self.kept:
            return
        now, goal = self.dealer.now(stat), self._goal(stat, wanted)
        may_lower = self._is_blank and stat.id not in self.dealer.scores
        if not may_lower:
            goal = {key: max(score, now[key]) for key, score in goal.items()}
        ways = [way for way in self.dealer.ways(stat) if way != now and _is_between(now, way, goal)]
        ways.sort(key=lambda way: [abs(way[key] - goal[key]) for key in reversed(goal)])
        for way in ways:
            if self.dealer.try_to_set(stat, way, self._least_left):
                return

    def spend_the_rest(self, ranked: Sequence[str]) -> None:
        """Raise each stat in turn by as little as it can rise, for as long as that uses up points."""
        waiting = [(stat, self.dealer.ways(stat)) for stat in self._in_order(ranked)]
        while waiting and not self.dealer.is_spent:
            stat, ways = waiting.pop(0)
            now = self.dealer.now(stat)
            higher = [way for way in ways if way != now and all(way[key] >= now[key] for key in now)]
            if stat.id in self.kept or not higher:
                continue
            cost = self.dealer.bill_with(stat, higher[0]).total() - self.dealer.bill.total()
            is_worth_it = cost > 0 or (cost == 0 and self.step.kind == "scaled")  # a free Scale-up
            if is_worth_it and self.dealer.try_to_set(stat, higher[0], self._least_left):
                waiting.append((stat, higher))

    def place(self, ranked: Sequence[str]) -> None:
        """Hand out what is left of the first array that fits: the best numbers to the first stats."""
        step, chosen = self.step, self.evaluation.chosen
        assert isinstance(step, StatStep)
        placed = Counter(step.placed(self.evaluation))
        arrays = [Counter(array) for array in step.open_arrays(self.evaluation)]
        left = next((array - placed for array in arrays if placed <= array), Counter())
        stats = [stat for stat in self._in_order(ranked) if chosen[stat.id] == step.resting]
        for number in sorted(left.elements(), key=lambda number: -abs(number - step.resting)):
            for stat in stats if number > step.resting else reversed(stats):
                if self.dealer.try_to_set(stat, {stat.id: number}, {}):
                    stats.remove(stat)
                    break

    def _in_order(self, ranked: Sequence[str]) -> list[Stat]:
        keys = dict.fromkeys([*ranked, *(stat.id for stat in self.step.all_stats)])
        return [self.step.stat_of[key] for key in keys if self.step.stat_of[key].id == key]

    def _goal(self, stat: Stat, wanted: Wanted) -> dict[str, int]:
        """What to set. An entry that something gives is not there to be taken again."""
        evaluation, goal = self.evaluation, dict(self.dealer.now(stat))
        if self.step.kind == "list":
            given = evaluation.bases.get(stat.id, 0) + evaluation.added(stat.id)
            return {stat.id: (wanted.score or (1,))[0] - given}
        keys = self.step.keys_of(stat.id) if wanted.key == stat.id else [wanted.key]
        for key, score in zip(keys, wanted.score or (limits.SCORE,), strict=False):
            goal[key] = score - evaluation.given(key)
        return goal


def _is_between(start: Scores, way: Scores, goal: Scores) -> bool:
    return all(min(start[key], goal[key]) <= way[key] <= max(start[key], goal[key]) for key in goal)
