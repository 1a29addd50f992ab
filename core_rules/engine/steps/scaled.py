"""A step that buys Aptitude/Scale pairs, arranged in Groups. It answers the same questions as `StatStep`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate

from core_rules import limits
from core_rules.character.build import Build, Scores
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.numbers import Number, Role, free_scale_ups_key
from core_rules.engine.problems import Code, Excess, Points, Problem
from core_rules.engine.sharing import Balance, Bill, Charge
from core_rules.engine.spending import Spending, facts_of
from core_rules.engine.steps.step import Nudge, Step, budget_pool
from core_rules.formulas.bounds import Span
from core_rules.schema.fields import Stat
from core_rules.schema.scaled import Scale, ScaledDefinition

APTITUDE, SCALE = "Aptitude", "Scale"


def scale_key(stat_id: str) -> str:
    return f"{stat_id}_scale"


class ScaledStep(Step):
    definition: ScaledDefinition
    labels: Mapping[int, str] = {}

    def __init__(self, definition: ScaledDefinition) -> None:
        super().__init__(definition)
        self.groups, self.scales = definition.groups, definition.scales
        self.start_aptitude, self.start_scale = definition.start_aptitude, definition.start_scale
        self.all_stats = [stat for group in self.groups for stat in group.stats]
        self.budget_pools = [budget_pool(self.id, self.name, unit=definition.unit)]
        self.pool_ids = [self.budget_id]
        self.stat_of: dict[str, Stat] = {}
        self.names: dict[str, str] = {}
        self.starts: dict[str, int] = {}
        self._pairs = [(stat.id, scale_key(stat.id)) for stat in self.all_stats]
        for stat, (aptitude, scale) in zip(self.all_stats, self._pairs, strict=True):
            self.stat_of |= {aptitude: stat, scale: stat}
            self.names |= {aptitude: f"{stat.name} {APTITUDE}", scale: f"{stat.name} {SCALE}"}
            self.starts |= {aptitude: self.start_aptitude, scale: self.start_scale}
        below_start = sum(band.cost for band in self.scales[1 : self.start_scale])
        self._climbs = list(accumulate((band.cost for band in self.scales[1:]), initial=-below_start))

    # The step's numbers.

    def numbers(self) -> Iterator[Number]:
        yield from super().numbers()
        place = f"{self.place}.budget"
        yield Number(self.budget_id, self.name, Role.POOL, self.id, place, base=self.definition.budget)
        yield Number(free_scale_ups_key(self.id), "Free Scale-ups", Role.ALLOWANCE, self.id)
        for key, name in self.names.items():
            low, high = self._span(key)
            number = Number(key, name, Role.SCORE, self.id, f"{self.place}.{key}", start=self.starts[key])
            tags = frozenset([self.id] if self._is_aptitude(key) else [])
            yield replace(number, lowest=(low,), highest=(high,), tags=tags)
        for group in self.groups:
            aptitudes, scales = zip(*(self.keys_of(stat.id) for stat in group.stats), strict=True)
            yield Number(group.id, group.name, Role.AVERAGE, self.id, average_of=aptitudes)
            yield Number(
                scale_key(group.id), f"{group.name} {SCALE}", Role.AVERAGE, self.id, average_of=scales
            )

    def stats_of(self, evaluation: Evaluation) -> list[Stat]:
        return list(self.all_stats)

    def keys_of(self, stat_id: str) -> tuple[str, ...]:
        return stat_id, scale_key(stat_id)

    def group_of(self, stat_id: str) -> str:
        return next(group.name for group in self.groups if any(stat.id == stat_id for stat in group.stats))

    def is_allowed(self, key: str) -> bool:
        return True

    def has_levels(self, key: str) -> bool:
        return True

    def goes_by_name(self, score: int) -> bool:
        return False

    def written(self, score: int) -> str:
        return str(score)

    def show(self, stat_id: str, values: Scores) -> str:
        return f"{values[stat_id]}/{values[scale_key(stat_id)]}"

    def shown(self, stat_id: str, evaluation: Evaluation, scores: Scores) -> str:
        return self.show(stat_id, {key: scores[key] + evaluation.given(key) for key in self.keys_of(stat_id)})

    def is_touched(self, build: Build) -> bool:
        return any(build.scores.get(key, start) != start for key, start in self.starts.items())

    def cleared(self, build: Build) -> Build:
        return replace(
            build, scores={key: score for key, score in build.scores.items() if key not in self.names}
        )

    # Costs.

    def bill(self, evaluation: Evaluation) -> Bill:
        return self._as_bill(self._spent(evaluation, evaluation.chosen), evaluation)

    def bill_change(self, evaluation: Evaluation, changes: Scores) -> Bill:
        return self._as_bill(self._cost_of_change(evaluation, changes), evaluation)

    def free_scale_ups_left(self, evaluation: Evaluation, scores: Scores) -> int:
        return max(self._free_scale_ups(evaluation) - self._raised(scores), 0)

    def next_cost(self, key: str, evaluation: Evaluation, amount: int) -> int:
        return self._cost(key, evaluation.held[key] + amount) - self._cost(key, evaluation.held[key])

    def _as_bill(self, points: int, evaluation: Evaluation) -> Bill:
        bill: Bill = Counter()
        if self.budget_id in evaluation.held and not evaluation.build.npc:
            bill[Charge((self.budget_id,))] = points
        return bill

    def _spent(self, evaluation: Evaluation, scores: Scores) -> int:
        """Depends on the scores alone, so the order of clicks can never change the price."""
        total = sum(self._cost(key, scores[key]) for key in self.names)
        return total - self._saved(evaluation, self._raised(scores))

    def _cost_of_change(self, evaluation: Evaluation, changes: Scores) -> int:
        before = evaluation.chosen
        cost = sum(self._cost(key, score) - self._cost(key, before[key]) for key, score in changes.items())
        if not self._free_scale_ups(evaluation):
            return cost
        saved_after = self._saved(evaluation, self._raised({**before, **changes}))
        return cost - saved_after + self._saved(evaluation, self._raised(before))

    def _cost(self, key: str, score: int) -> int:
        """What one number costs from its start; negative below it."""
        if self._is_aptitude(key):
            return score - self.start_aptitude
        return self._climb(score)

    def _climb(self, scale: int) -> int:
        return self._climbs[min(max(scale, 1), len(self.scales)) - 1]

    def _saved(self, evaluation: Evaluation, raised: int) -> int:
        """What the free Scale-ups are worth, with this many Scales above their start."""
        return min(self._free_scale_ups(evaluation), raised) * self._climb(self.start_scale + 1)

    def _free_scale_ups(self, evaluation: Evaluation) -> int:
        return 0 if evaluation.build.npc else evaluation.held[free_scale_ups_key(self.id)]

    def _raised(self, scores: Scores) -> int:
        return sum([scores[scale] > self.start_scale for _, scale in self._pairs])

    # Setting scores.

    def moves(self, stat: Stat, spending: Spending) -> list[Nudge]:
        evaluation, key = spending.evaluation, scale_key(stat.id)
        aptitude, scale = evaluation.chosen[stat.id], evaluation.chosen[key]
        band, (least_aptitude, least_scale) = self.band(scale), self._least(evaluation)
        refund, cost = (self._cost_of_change(evaluation, {key: scale + change}) for change in (-1, 1))
        lower = higher = down = up = None
        if aptitude <= least_aptitude:
            lower = Problem(Code.AT_LOWEST_APTITUDE, self.id, {"low": least_aptitude})
        if aptitude >= band.max:
            higher = Problem(Code.AT_HIGHEST_APTITUDE, self.id, {"scale": scale, "high": band.max})
        elif aptitude >= band.min:  # under the minimum the move mends the stat, so it is always allowed
            higher = spending.unaffordable(
                APTITUDE, aptitude + 1, self._as_bill(1, evaluation), self.budget_id
            )
        if scale <= least_scale:
            down = Problem(Code.AT_LOWEST_SCALE, self.id, {"name": stat.name, "low": least_scale})
        if scale >= len(self.scales):
            up = Problem(Code.AT_HIGHEST_SCALE, self.id, {"high": len(self.scales)})
        elif aptitude <= band.max:  # likewise over the maximum
            up = spending.unaffordable(SCALE, scale + 1, self._as_bill(cost, evaluation), self.budget_id)
        return [
            Nudge(stat.id, -1, APTITUDE, -1, lower),
            Nudge(stat.id, 1, APTITUDE, 1, higher),
            Nudge(key, -1, SCALE, refund, down),
            Nudge(key, 1, SCALE, cost, up),
        ]

    def settable(self, stat: Stat, evaluation: Evaluation) -> Iterator[dict[str, int]]:
        least_aptitude, least_scale = self._least(evaluation)
        for scale, band in enumerate(self.scales[least_scale - 1 :], least_scale):
            for aptitude in range(max(band.min, least_aptitude), band.max + 1):
                yield {stat.id: aptitude, scale_key(stat.id): scale}

    def out_of_reach(self, stat: Stat, evaluation: Evaluation, scores: Scores) -> list[Problem]:
        least_aptitude, least_scale = self._least(evaluation)
        faults = []
        if not least_scale <= scores[scale_key(stat.id)] <= len(self.scales):
            faults.append((Code.SCALE_OUT_OF_RANGE, {"low": least_scale, "high": len(self.scales)}))
        if scores[stat.id] < least_aptitude:
            faults.append((Code.APTITUDE_TOO_LOW, {"low": least_aptitude}))
        if scores[stat.id] > self.scales[-1].max:
            faults.append((Code.APTITUDE_TOO_HIGH, {"high": self.scales[-1].max}))
        return [self._problem(code, stat, scores, values) for code, values in faults]

    # Judging.

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        scores = evaluation.chosen
        for stat in self.all_stats:
            band = self.band(scores[scale_key(stat.id)])
            if problems := self.out_of_reach(stat, evaluation, scores):
                yield from problems
            elif not band.min <= scores[stat.id] <= band.max:
                rule = self.excess(stat.id, evaluation, scores).rule
                yield self._problem(Code.OUTSIDE_ITS_SCALE, stat, scores, {"rule": rule})

    def _problem(self, code: Code, stat: Stat, scores: Scores, values: Mapping[str, object]) -> Problem:
        return Problem(
            code, self.id, {"name": stat.name, "score": self.show(stat.id, scores), **values}, stat.id
        )

    def judge_balance(self, balance: Balance, evaluation: Evaluation) -> tuple[list[Problem], int]:
        problems, xp = [], 0
        if balance.left < 0:
            problems.append(Problem(Code.OVER_BUDGET, self.id, facts_of(balance), self.budget_id))
        elif balance.left and (unspent := self._still_spendable(balance, evaluation)):
            problems.append(unspent)
        else:
            xp = balance.left * self.definition.spare_xp
        if free := self.free_scale_ups_left(evaluation, evaluation.chosen):
            problems.append(Problem(Code.UNUSED_SCALE_UPS, self.id, {"count": free}, is_warning=True))
        return problems, xp

    def _still_spendable(self, balance: Balance, evaluation: Evaluation) -> Problem | None:
        """The problem with leftover points, if there is a way to spend them."""
        scores, facts = evaluation.chosen, facts_of(balance)
        if any(scores[aptitude] < self.band(scores[scale]).max for aptitude, scale in self._pairs):
            return Problem(Code.UNSPENT, self.id, facts, self.budget_id, advice=Code.RAISE_AN_APTITUDE)
        # Stats at the same Scale cost the same to raise, so one of each will do.
        raisable = {scores[key]: key for _, key in self._pairs if scores[key] < len(self.scales)}
        costs = [self._cost_of_change(evaluation, {key: scale + 1}) for scale, key in raisable.items()]
        if not costs or min(costs) > balance.left:
            return None
        advice = Code.BUY_A_SCALE_UP if min(costs) else Code.USE_A_FREE_SCALE_UP
        facts["cost"] = Points(balance.pool, min(costs))
        return Problem(Code.UNSPENT, self.id, facts, self.budget_id, advice=advice)

    # Ranges.

    def play_span(self, key: str, evaluation: Evaluation) -> Span:
        return self._span(key)

    def excess(self, key: str, evaluation: Evaluation, values: Scores) -> Excess:
        stat = self.stat_of[key]
        aptitude, scale = values[stat.id], values[scale_key(stat.id)]
        if beyond := max(1 - scale, scale - len(self.scales), 0):
            rule = Problem(Code.RANGE_OF_SCALES, self.id, {"high": len(self.scales)}, key)
            return Excess(beyond * limits.POINTS, rule)
        band = self.band(scale)
        rule = Problem(
            Code.RANGE_OF_A_SCALE, self.id, {"scale": scale, "low": band.min, "high": band.max}, key
        )
        return Excess(max(band.min - aptitude, aptitude - band.max, 0), rule)

    def band(self, scale: int) -> Scale:
        """The Aptitudes of a Scale, or of the nearest one that there is."""
        return self.scales[min(max(scale, 1), len(self.scales)) - 1]

    def _least(self, evaluation: Evaluation) -> tuple[int, int]:
        """The lowest Aptitude and the lowest Scale."""
        if evaluation.build.npc:
            return self.scales[0].min, 1
        return self.start_aptitude, max(self.start_scale - self.definition.scale_downs, 1)

    def _span(self, key: str) -> Span:
        if self._is_aptitude(key):
            return self.scales[0].min, self.scales[-1].max
        return 1, len(self.scales)

    def _is_aptitude(self, key: str) -> bool:
        return self.stat_of[key].id == key
