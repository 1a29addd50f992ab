"""A step that buys Aptitude/Scale pairs, arranged in Groups."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.evaluation.spending import Spending
from core_rules.formulas.bounds import Span
from core_rules.model.build import Build, Move, Scores
from core_rules.model.fields import Count, Model, Score, Stat
from core_rules.model.keys import Key
from core_rules.model.numbers import Number, Role, free_scale_ups_key
from core_rules.model.problems import Code, Mistake, Problem, Verdict
from core_rules.model.rows import GROUPS_TITLE, Row, Section
from core_rules.pools.pool import Balance, Pool
from core_rules.pools.sharing import Bill, Charge
from core_rules.steps.scored import Average, ScoredStep, cell, own_pool
from core_rules.steps.terms_in_words import budget_line
from core_rules.text.wording import counted, listed


def scale_key(stat_id: str) -> str:
    return f"{stat_id}_scale"


class Scale(Model):
    min: Annotated[Score, Key("{owner}: lowest Aptitude at Scale {item}", "range")]
    """The lowest Aptitude at this Scale."""
    max: Annotated[Score, Key("{owner}: highest Aptitude at Scale {item}", "range")]
    """The highest Aptitude at this Scale."""
    cost: Annotated[Count, Key("{owner}: cost of Scale {item}", "costs")] = 0
    """Points to reach this Scale from the one below."""

    @property
    def binds_every_character(self) -> bool:
        return True


class ScaledStep(ScoredStep):
    part_names: ClassVar[tuple[str, ...]] = ("Aptitude", "Scale")

    kind: Literal["scaled"]
    groups: Annotated[tuple[Average, ...], Field(min_length=1, max_length=30)]
    scales: Annotated[tuple[Scale, ...], Field(min_length=1, max_length=limits.SCALES), Key("Scale")]
    """Scale 1 first."""
    start_aptitude: Annotated[Score, Key("{owner}: starting Aptitude")]
    """Where each Aptitude starts. It cannot be sold below this."""
    start_scale: Annotated[Count, Key("{owner}: starting Scale")]
    scale_downs: Annotated[Count, Key("{owner}: steps of scaling down")] = 1
    """How many steps below the start each stat's Scale may go."""
    spare_xp: Annotated[Count, Key("{owner}: XP for each spare point")] = 0
    """XP for each point that cannot be spent."""

    # The step's numbers.

    @cached_property
    def all_stats(self) -> Sequence[Stat]:
        return [stat for group in self.groups for stat in group.stats]

    @property
    def averages(self) -> Sequence[Average]:
        return self.groups

    @cached_property
    def own_pools(self) -> Sequence[Pool]:
        return [own_pool(self.budget_id, self.name, unit=self.unit)]

    @property
    def pool_ids(self) -> Sequence[str]:
        return [self.budget_id]

    def keys_of(self, stat_id: str) -> tuple[str, ...]:
        return stat_id, scale_key(stat_id)

    def numbers(self) -> Iterator[Number]:
        yield from super().numbers()
        yield from self._budget_numbers({self.budget_id: self.budget})
        yield Number(free_scale_ups_key(self.id), "Free Scale-ups", Role.ALLOWANCE, self.id)
        for stat in self.all_stats:
            yield self._score(
                stat.id, f"{stat.name} Aptitude", self.start_aptitude, self._aptitudes, [self.id]
            )
            yield self._score(scale_key(stat.id), f"{stat.name} Scale", self.start_scale, self._scales, [])
        for group in self.groups:
            aptitudes, scales = zip(*(self.keys_of(stat.id) for stat in group.stats), strict=True)
            yield Number(group.id, group.name, Role.AVERAGE, self.id, average_of=aptitudes)
            yield Number(scale_key(group.id), f"{group.name} Scale", Role.AVERAGE, self.id, average_of=scales)

    def _score(self, key: str, name: str, start: int, span: Span, tags: list[str]) -> Number:
        return Number(
            key,
            name,
            Role.SCORE,
            self.id,
            f"{self.place}.{key}",
            start=start,
            lowest=span[:1],
            highest=span[1:],
            tags=frozenset(tags),
        )

    def rules_in_words(self, plan: Plan) -> Iterator[str]:
        yield f"Each starts at {self.start_aptitude}/{self.start_scale}. {budget_line(self, plan)}"
        yield f"{self.points(1)} raises an Aptitude by 1."
        yield f"Each may be scaled down {counted(self.scale_downs, 'step')}, for what it costs to climb."
        yield (
            "Points must be spent while they can be. When every Aptitude is at its Scale's maximum and no "
            f"Scale-up is affordable, each spare point becomes {self.spare_xp} XP."
        )

    def side_topics(self, plan: Plan) -> dict[str, list[str]]:
        scales = []
        for number, band in enumerate(self.scales, 1):
            line = f"Scale {number}: Aptitude {band.min} to {band.max}"
            if number > 1:
                line += f"; {self.points(band.cost)} from Scale {number - 1}"
            scales.append(line)
        groups = ["A Group is never bought: it is the average of its stats, rounded down."]
        groups += [f"{group.name}: {listed([stat.name for stat in group.stats])}" for group in self.groups]
        return {"Scales": scales, "Groups": groups}

    def start_scores(self) -> dict[str, int]:
        scores: dict[str, int] = {}
        for aptitude, scale in self._pairs:
            scores |= {aptitude: self.start_aptitude, scale: self.start_scale}
        return scores

    def group_of(self, stat_id: str) -> str:
        return next(group.name for group in self.groups if any(stat.id == stat_id for stat in group.stats))

    def show(self, stat_id: str, scores: Scores) -> str:
        return f"{scores[stat_id]}/{scores[scale_key(stat_id)]}"

    def read(self, stat: Stat, numbers: Sequence[int]) -> dict[str, int]:
        if len(numbers) > 2:
            raise Refusal(f"{stat.name} takes an Aptitude and a Scale, such as 6/3.")
        return dict(zip(self.keys_of(stat.id), numbers, strict=False))

    # Costs.

    def bill(self, evaluation: Evaluation) -> Bill:
        return self._as_bill(self._spent(evaluation, evaluation.chosen), evaluation)

    def bill_change(self, evaluation: Evaluation, changes: Scores) -> Bill:
        return self._as_bill(self._cost_of_change(evaluation, changes), evaluation)

    def free_scale_ups_left(self, evaluation: Evaluation, scores: Scores) -> int:
        return max(self._free_scale_ups(evaluation) - self._raised(scores), 0)

    def next_cost(self, key: str, evaluation: Evaluation, amount: int) -> int:
        if key in self._aptitude_keys:
            return amount
        return self._climb(evaluation.values[key] + amount) - self._climb(evaluation.values[key])

    def _as_bill(self, points: int, evaluation: Evaluation) -> Bill:
        if evaluation.build.npc or self.budget_id not in evaluation.values:
            return Counter()
        return Counter({Charge((self.budget_id,)): points})

    def _spent(self, evaluation: Evaluation, scores: Scores) -> int:
        """Depends on the scores alone, so the order of clicks can never change the price."""
        total = sum(scores[aptitude] + self._climb(scores[scale]) for aptitude, scale in self._pairs)
        total -= self.start_aptitude * len(self._pairs)
        free_used = min(self._free_scale_ups(evaluation), self._raised(scores))
        return total - free_used * self._climb(self.start_scale + 1)

    def _cost_of_change(self, evaluation: Evaluation, changes: Scores) -> int:
        """The difference that it makes to `_spent`, from the changed scores alone. A click prices dozens."""
        cost = more_raised = 0
        for key, score in changes.items():
            before = evaluation.chosen[key]
            if key in self._aptitude_keys:
                cost += score - before
            else:
                cost += self._climb(score) - self._climb(before)
                more_raised += int(score > self.start_scale) - int(before > self.start_scale)
        if more_raised:
            free, raised = self._free_scale_ups(evaluation), self._raised(evaluation.chosen)
            more_free_used = min(free, raised + more_raised) - min(free, raised)
            cost -= more_free_used * self._climb(self.start_scale + 1)
        return cost

    def _free_scale_ups(self, evaluation: Evaluation) -> int:
        return 0 if evaluation.build.npc else evaluation.values[free_scale_ups_key(self.id)]

    def _raised(self, scores: Scores) -> int:
        return sum(scores[scale] > self.start_scale for _, scale in self._pairs)

    def _climb(self, scale: int) -> int:
        """What a Scale costs from the starting one; negative below it."""
        return self._climbs[min(max(scale, 1), len(self.scales)) - 1]

    @cached_property
    def _climbs(self) -> list[int]:
        start = sum(band.cost for band in self.scales[1 : self.start_scale])
        return list(accumulate((band.cost for band in self.scales[1:]), initial=-start))

    # Creation.

    def moves(self, stat: Stat, spending: Spending) -> list[Move]:
        evaluation, key = spending.evaluation, scale_key(stat.id)
        aptitude, scale = evaluation.chosen[stat.id], evaluation.chosen[key]
        band, (least_aptitude, least_scale) = self.band(scale), self._least(evaluation)
        refund, cost = (self._cost_of_change(evaluation, {key: scale + change}) for change in (-1, 1))

        def unaffordable_reason(what: str, points: int) -> str | None:
            return spending.unaffordable_reason(what, self._as_bill(points, evaluation), self.budget_id)

        lower = higher = down = up = None
        if aptitude <= least_aptitude:
            lower = f"An Aptitude cannot be sold below {least_aptitude}."
        if aptitude >= band.max:
            higher = f"Scale {scale} allows an Aptitude of at most {band.max}."
        elif aptitude >= band.min:  # under the minimum the move mends the stat, so it is always allowed
            higher = unaffordable_reason(f"Aptitude {aptitude + 1}", 1)
        if scale <= least_scale:
            down = f"{stat.name} cannot be scaled down below Scale {least_scale}."
        if scale >= len(self.scales):
            up = f"Scale {len(self.scales)} is the highest."
        elif aptitude <= band.max:  # likewise over the maximum
            up = unaffordable_reason(f"Scale {scale + 1}", cost)
        return [
            Move(stat.id, -1, "Aptitude", -1, lower),
            Move(stat.id, 1, "Aptitude", 1, higher),
            Move(key, -1, "Scale", refund, down),
            Move(key, 1, "Scale", cost, up),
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

    def score_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        scores = evaluation.chosen
        least_aptitude, least_scale = self._least(evaluation)
        bands = dict(enumerate(self.scales[least_scale - 1 :], least_scale))
        for stat, (aptitude, scale) in zip(self.all_stats, self._pairs, strict=True):
            band = bands.get(scores[scale])
            if band and max(band.min, least_aptitude) <= scores[aptitude] <= band.max:
                continue
            if problems := self.out_of_reach(stat, evaluation, scores):
                yield from problems
            else:
                _, rule = self.distance_from_range(stat.id, evaluation, scores)
                yield self._problem(Code.OUTSIDE_ITS_SCALE, stat, scores, {"rule": rule})

    def _problem(self, code: Code, stat: Stat, scores: Scores, values: Mapping[str, object]) -> Problem:
        return Problem(
            code, self.id, {"name": stat.name, "score": self.show(stat.id, scores), **values}, stat.id
        )

    def judge_balance(self, balance: Balance, evaluation: Evaluation) -> Verdict:
        findings, xp = [], 0
        if balance.left < 0:
            findings.append(Problem(Code.OVER_BUDGET, self.id, balance.facts, self.budget_id))
        elif balance.left and (unspent := self._still_spendable(balance, evaluation)):
            findings.append(unspent)
        else:
            xp = balance.left * self.spare_xp
        if free := self.free_scale_ups_left(evaluation, evaluation.chosen):
            values = {"scale_ups": counted(free, "free Scale-up"), "are": "is" if free == 1 else "are"}
            findings.append(Problem(Code.UNUSED_SCALE_UPS, self.id, values, is_warning=True))
        return Verdict.of(findings, xp)

    def _still_spendable(self, balance: Balance, evaluation: Evaluation) -> Problem | None:
        """The problem with leftover points, if there is a way to spend them."""
        scores, facts = evaluation.chosen, balance.facts
        if any(scores[aptitude] < self.band(scores[scale]).max for aptitude, scale in self._pairs):
            return Problem(Code.UNSPENT, self.id, facts, self.budget_id, advice=Code.RAISE_AN_APTITUDE)
        # Stats at the same Scale cost the same to raise, so one of each will do.
        raisable = {scores[key]: key for _, key in self._pairs if scores[key] < len(self.scales)}
        costs = [self._cost_of_change(evaluation, {key: scale + 1}) for scale, key in raisable.items()]
        if not costs or min(costs) > balance.left:
            return None
        advice = Code.BUY_A_SCALE_UP if min(costs) else Code.USE_A_FREE_SCALE_UP
        facts["cost"] = balance.pool.points(min(costs))
        return Problem(Code.UNSPENT, self.id, facts, self.budget_id, advice=advice)

    def random_answers(self, spending: Spending, kept_back: Mapping[str, int], rng: Random) -> Build:
        scores, growing = self.start_scores(), list(self.all_stats)
        if balance := spending.balances.get(self.budget_id):
            left = balance.size
        else:
            left = rng.randint(0, len(growing) * (self.band(self.start_scale).max - self.start_aptitude))
        free = self._free_scale_ups(spending.evaluation)
        # Free Scale-ups go first, before the points that their higher minimums need are gone.
        for stat in rng.sample(growing, min(free, len(growing))):
            if (cost := self._scale_up(stat, scores, left, free=True)) is not None:
                left, free = left - cost, free - 1
        while left > 0 and growing:
            stat = rng.choice(growing)
            scale = scores[scale_key(stat.id)]
            is_free = free > 0 and scale == self.start_scale
            if scores[stat.id] < self.band(scale).max:
                scores[stat.id] += 1
                left -= 1
            elif (cost := self._scale_up(stat, scores, left, is_free)) is not None:
                left, free = left - cost, free - int(is_free)
            else:
                growing.remove(stat)
        return spending.evaluation.build.with_scores(scores)

    def _scale_up(self, stat: Stat, scores: dict[str, int], left: int, free: bool) -> int | None:
        """Raise a Scale, and the Aptitude to its minimum, if that is affordable. Gives the cost."""
        scale = scores[scale_key(stat.id)] + 1
        aptitude = max(scores[stat.id], self.band(scale).min)
        cost = aptitude - scores[stat.id] + (0 if free else self.band(scale).cost)
        if scale > len(self.scales) or cost > left:
            return None
        scores |= {stat.id: aptitude, scale_key(stat.id): scale}
        return cost

    def audit(self, plan: Plan, shortcuts_must_fit: bool) -> Iterator[Mistake]:
        start = self.band(self.start_scale)
        if any(band.min > band.max for band in self.scales):
            yield Mistake(f"{self.place}.scales", "a Scale's lowest Aptitude is above its highest. Lower it.")
        elif any(not a.min <= b.min <= a.max <= b.max for a, b in pairwise(self.scales)):
            text = "each Scale's Aptitudes must overlap those of the one below, and not fall."
            yield Mistake(f"{self.place}.scales", text)
        elif not 1 <= self.start_scale <= len(self.scales):
            text = f"there is no Scale {self.start_scale}. Use 1 to {len(self.scales)}."
            yield Mistake(f"{self.place}.start_scale", text)
        elif not start.min <= self.start_aptitude <= start.max:
            yield Mistake(
                f"{self.place}.start_aptitude",
                f"stats start at {self.start_aptitude}/{self.start_scale}, "
                f"but that Scale needs an Aptitude of {start.min} to {start.max}. Change one of them.",
            )
        yield from self._budget_mistakes(plan, is_needed=True)
        for place, budget in self.fixed_budgets(plan).items():
            if budget < 0:
                yield Mistake(place, "this budget cannot be negative. Use 0 or more.")

    # Play.

    def play_span(self, key: str, evaluation: Evaluation) -> Span:
        return self._aptitudes if key in self._aptitude_keys else self._scales

    def distance_from_range(self, key: str, evaluation: Evaluation, values: Scores) -> tuple[int, str]:
        stat = self.stat_of[key]
        aptitude, scale = values[stat.id], values[scale_key(stat.id)]
        if beyond := max(1 - scale, scale - len(self.scales), 0):
            return beyond * limits.POINTS, f"a Scale must be 1 to {len(self.scales)}"
        band = self.band(scale)
        distance = max(band.min - aptitude, aptitude - band.max, 0)
        return distance, f"Scale {scale} needs an Aptitude of {band.min} to {band.max}"

    def sections(self, evaluation: Evaluation, for_sale: Container[str]) -> list[Section]:
        empty = min(self.scales[0].min, 0)
        bar = (empty, max(self.scales[-1].max, empty + 1))
        rows = []
        for group in self.groups:
            rows += [self._row(stat, evaluation)._replace(bar=bar, group=group.name) for stat in group.stats]
        averages = Section(GROUPS_TITLE, self.computed_rows(evaluation), True, self.id)
        return [Section(self.name, rows, step_id=self.id), averages]

    def computed_rows(self, evaluation: Evaluation) -> list[Row]:
        return [self._row(group, evaluation) for group in self.groups]

    def _row(self, stat: Stat, evaluation: Evaluation) -> Row:
        cells = (cell(evaluation, stat.id, "Aptitude"), cell(evaluation, scale_key(stat.id), "Scale"))
        return Row(stat, self.show(stat.id, evaluation.values), cells)

    def band(self, scale: int) -> Scale:
        """The Aptitudes of a Scale, or of the nearest one that there is."""
        return self.scales[min(max(scale, 1), len(self.scales)) - 1]

    def _least(self, evaluation: Evaluation) -> tuple[int, int]:
        """The lowest Aptitude and the lowest Scale."""
        if evaluation.build.npc:
            return self.scales[0].min, 1
        return self.start_aptitude, max(self.start_scale - self.scale_downs, 1)

    @property
    def _aptitudes(self) -> Span:
        return self.scales[0].min, self.scales[-1].max

    @property
    def _scales(self) -> Span:
        return 1, len(self.scales)

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        """Where each stat's Aptitude and Scale are in the scores."""
        return [(stat.id, scale_key(stat.id)) for stat in self.all_stats]

    @cached_property
    def _aptitude_keys(self) -> frozenset[str]:
        return frozenset(stat.id for stat in self.all_stats)
