"""A step that buys Aptitude/Scale pairs, arranged in Groups."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.formulas.formula import Span
from core_rules.model.build import Allowance, Move, Scores, Verdict
from core_rules.model.fields import Count, Model, Score, Stat, StatOrName
from core_rules.steps.scored import ScoredStep
from core_rules.text.wording import counted, listed


def scale_key(stat_id: str) -> str:
    return f"{stat_id}_scale"


class Scale(Model):
    min: Score
    """The lowest Aptitude at this Scale."""
    max: Score
    """The highest Aptitude at this Scale."""
    cost: Count = 0
    """Points to reach this Scale from the one below."""


class Group(Stat):
    stats: Annotated[tuple[StatOrName, ...], Field(min_length=1, max_length=10)]

    def never_bought(self, comes_to: str = "") -> str:
        members = listed([member.name for member in self.stats])
        return (
            f"{self.name} is a Group, and a Group is never bought: it is the average of {members}"
            f"{f', here {comes_to}' if comes_to else ''}. Put the points into those."
        )


class ScaledStep(ScoredStep):
    kind: Literal["scaled"]
    groups: Annotated[tuple[Group, ...], Field(min_length=1, max_length=30)]
    scales: Annotated[tuple[Scale, ...], Field(min_length=1, max_length=limits.SCALES)]
    """Scale 1 first."""
    start_aptitude: Score
    """Where each Aptitude starts. It cannot be sold below this."""
    start_scale: Count
    scale_downs: Count = 1
    """How many steps below the start each stat's Scale may go."""
    spare_xp: Count = 0
    """XP for each point that cannot be spent."""

    @cached_property
    def all_stats(self) -> Sequence[Stat]:
        return [stat for group in self.groups for stat in group.stats]

    @cached_property
    def labels(self) -> dict[str, str]:
        return {
            key: f"{stat.name} {part}"
            for stat in self.all_stats
            for key, part in ((stat.id, "Aptitude"), (scale_key(stat.id), "Scale"))
        }

    @cached_property
    def stat_of(self) -> dict[str, Stat]:
        return {key: stat for stat in self.all_stats for key in (stat.id, scale_key(stat.id))}

    def start_scores(self) -> dict[str, int]:
        return {k: self.start_aptitude if k == s.id else self.start_scale for k, s in self.stat_of.items()}

    def group_scores(self, scores: Scores) -> dict[str, int]:
        return {key: sum(map(scores.__getitem__, parts)) // len(parts) for key, parts in self._averaged}

    def spent(self, scores: Scores, allowance: Allowance) -> int:
        """Depends on the scores alone, so the order of clicks can never change the price."""
        total = sum(scores[aptitude] + self._climb(scores[scale]) for aptitude, scale in self._keys)
        total -= self.start_aptitude * len(self._keys)
        free_used = allowance.free_scale_ups - self.free_left(scores, allowance)
        return total - free_used * self._climb(self.start_scale + 1)

    def free_left(self, scores: Scores, allowance: Allowance) -> int:
        raised = sum(scores[scale] > self.start_scale for _, scale in self._keys)
        return max(allowance.free_scale_ups - raised, 0)

    def moves(self, stat: Stat, scores: Scores, allowance: Allowance) -> list[Move]:
        key = scale_key(stat.id)
        aptitude, scale, left = scores[stat.id], scores[key], self.left(scores, allowance)
        band, (least_aptitude, least_scale) = self._band(scale), self._least(allowance)
        refund, cost = (self._scale_change_cost(stat, change, scores, allowance) for change in (-1, 1))
        lower = higher = down = up = None
        if aptitude <= least_aptitude:
            lower = f"An Aptitude cannot be sold below {least_aptitude}."
        if aptitude >= band.max:
            higher = f"Scale {scale} allows an Aptitude of at most {band.max}."
        elif aptitude >= band.min:  # under the minimum the move mends the stat, so it is always allowed
            higher = self.unaffordable_reason(f"Aptitude {aptitude + 1}", 1, left)
        if scale <= least_scale:
            down = f"{stat.name} cannot be scaled down below Scale {least_scale}."
        if scale >= len(self.scales):
            up = f"Scale {len(self.scales)} is the highest."
        elif aptitude <= band.max:  # likewise over the maximum
            up = self.unaffordable_reason(f"Scale {scale + 1}", cost, left)
        return [
            Move(stat.id, -1, "Aptitude", -1, lower),
            Move(stat.id, 1, "Aptitude", 1, higher),
            Move(key, -1, "Scale", refund, down),
            Move(key, 1, "Scale", cost, up),
        ]

    def out_of_reach(self, stat: Stat, scores: Scores, allowance: Allowance) -> list[str]:
        least_aptitude, least_scale = self._least(allowance)
        start, problems = f"{stat.name} is {self.show(stat.id, scores)};", []
        if not least_scale <= scores[scale_key(stat.id)] <= len(self.scales):
            problems.append(f"{start} a new character's Scale must be {least_scale} to {len(self.scales)}.")
        if scores[stat.id] < least_aptitude:
            problems.append(f"{start} an Aptitude cannot be sold below {least_aptitude}.")
        if scores[stat.id] > self.scales[-1].max:
            problems.append(f"{start} no Aptitude can be above {self.scales[-1].max}.")
        return problems

    def judge(self, scores: Scores, allowance: Allowance) -> Verdict:
        problems: list[str] = []
        least_aptitude, least_scale = self._least(allowance)
        bands = dict(enumerate(self.scales[least_scale - 1 :], least_scale))
        for stat, (aptitude, scale) in zip(self.all_stats, self._keys, strict=True):
            band = bands.get(scores[scale])
            if band and max(band.min, least_aptitude) <= scores[aptitude] <= band.max:
                continue
            distance, rule = self.distance_from_range(stat.id, scores)
            unfit = [f"{stat.name} is {self.show(stat.id, scores)}; {rule}."] if distance else []
            problems += self.out_of_reach(stat, scores, allowance) or unfit
        return Verdict(tuple(problems)) + self._judge_spending(scores, allowance)

    def _judge_spending(self, scores: Scores, allowance: Allowance) -> Verdict:
        left, free = self.left(scores, allowance), self.free_left(scores, allowance)
        if left is None or allowance.budget is None:
            return Verdict()
        warnings = (
            (f"{counted(free, 'free Scale-up')} {'is' if free == 1 else 'are'} unused.",) if free else ()
        )
        if left < 0:
            return Verdict((self.over_budget(left, allowance.budget),), warnings)
        if left and (outlet := self._outlet(scores, allowance, left)):
            return Verdict((f"{self.under_budget(left, allowance.budget)} {outlet}",), warnings)
        return Verdict((), warnings, left * self.spare_xp)

    def _outlet(self, scores: Scores, allowance: Allowance, left: int) -> str | None:
        """How leftover points could still be spent, if they can."""
        if any(scores[stat.id] < self._band(scores[scale_key(stat.id)]).max for stat in self.all_stats):
            return "Raise an Aptitude."
        costs = [
            self._scale_change_cost(stat, 1, scores, allowance)
            for stat in self.all_stats
            if scores[scale_key(stat.id)] < len(self.scales)
        ]
        if not costs or min(costs) > left:
            return None
        scale_up = f"A Scale-up for {self.points(min(costs))}" if min(costs) else "A free Scale-up"
        return f"{scale_up} would make room for more Aptitude."

    def random_scores(self, allowance: Allowance, rng: Random) -> dict[str, int]:
        scores = self.start_scores()
        left = self.left(scores, allowance)
        if left is None:
            left = rng.randint(
                0, len(self.all_stats) * (self._band(self.start_scale).max - self.start_aptitude)
            )
        free, growing = allowance.free_scale_ups, list(self.all_stats)
        # Free Scale-ups go first, before the points that their higher minimums need are gone.
        for stat in rng.sample(growing, min(free, len(growing))):
            if (cost := self._scale_up(stat, scores, left, free=True)) is not None:
                left, free = left - cost, free - 1
        while left > 0 and growing:
            stat = rng.choice(growing)
            scale = scores[scale_key(stat.id)]
            is_free = free > 0 and scale == self.start_scale
            if scores[stat.id] < self._band(scale).max:
                scores[stat.id] += 1
                left -= 1
            elif (cost := self._scale_up(stat, scores, left, is_free)) is not None:
                left, free = left - cost, free - is_free
            else:
                growing.remove(stat)
        return scores

    def _scale_up(self, stat: Stat, scores: dict[str, int], left: int, free: bool) -> int | None:
        """Raise a Scale, and the Aptitude to its minimum, if that is affordable. Gives the cost."""
        scale = scores[scale_key(stat.id)] + 1
        aptitude = max(scores[stat.id], self._band(scale).min)
        cost = aptitude - scores[stat.id] + (0 if free else self._band(scale).cost)
        if scale > len(self.scales) or cost > left:
            return None
        scores |= {stat.id: aptitude, scale_key(stat.id): scale}
        return cost

    def show(self, stat_id: str, scores: Scores) -> str:
        return f"{scores[stat_id]}/{scores[scale_key(stat_id)]}"

    def read(self, stat: Stat, numbers: Sequence[int]) -> dict[str, int]:
        if len(numbers) > 2:
            raise Refusal(f"{stat.name} takes an Aptitude and a Scale, such as 6/3.")
        return dict(zip((stat.id, scale_key(stat.id)), numbers, strict=False))

    def play_span(self, key: str) -> Span:
        is_aptitude = key == self.stat_of[key].id
        return (self.scales[0].min, self.scales[-1].max) if is_aptitude else (1, len(self.scales))

    def distance_from_range(self, key: str, scores: Scores) -> tuple[int, str]:
        stat = self.stat_of[key]
        aptitude, scale = scores[stat.id], scores[scale_key(stat.id)]
        if beyond := max(1 - scale, scale - len(self.scales), 0):
            return beyond * limits.POINTS, f"a Scale must be 1 to {len(self.scales)}"
        band = self._band(scale)
        distance = max(band.min - aptitude, aptitude - band.max, 0)
        return distance, f"Scale {scale} needs an Aptitude of {band.min} to {band.max}"

    def audit(self, budgets: dict[str, int]) -> Iterator[str]:
        place = f"steps.{self.id}"
        if any(band.min > band.max for band in self.scales):
            yield f"{place}.scales: a Scale's lowest Aptitude is above its highest. Lower it."
        elif any(not a.min <= b.min <= a.max <= b.max for a, b in pairwise(self.scales)):
            yield f"{place}.scales: each Scale's Aptitudes must overlap those of the one below, and not fall."
        elif not 1 <= self.start_scale <= len(self.scales):
            yield f"{place}.start_scale: there is no Scale {self.start_scale}. Use 1 to {len(self.scales)}."
        elif not (band := self._band(self.start_scale)).min <= self.start_aptitude <= band.max:
            yield (
                f"{place}.start_aptitude: stats start at {self.start_aptitude}/{self.start_scale}, "
                f"but that Scale needs an Aptitude of {band.min} to {band.max}. Change one of them."
            )
        yield from (
            f"{key}: this budget cannot be negative. Use 0 or more." for key, n in budgets.items() if n < 0
        )

    def _band(self, scale: int) -> Scale:
        return self.scales[min(max(scale, 1), len(self.scales)) - 1]

    def _least(self, allowance: Allowance) -> tuple[int, int]:
        """The lowest Aptitude and the lowest Scale."""
        if allowance.npc:
            return self.scales[0].min, 1
        return self.start_aptitude, max(self.start_scale - self.scale_downs, 1)

    def _climb(self, scale: int) -> int:
        """What a Scale costs from the starting one; negative below it."""
        climbs = self._climbs
        return climbs[scale - 1] if 0 < scale <= len(climbs) else climbs[-1 if scale > 0 else 0]

    @cached_property
    def _keys(self) -> list[tuple[str, str]]:
        """Where each stat's Aptitude and Scale are in the scores."""
        return [(stat.id, scale_key(stat.id)) for stat in self.all_stats]

    @cached_property
    def _averaged(self) -> list[tuple[str, list[str]]]:
        """Each of a Group's two numbers, with the keys that it is the average of."""
        return [
            (key(group.id), [key(stat.id) for stat in group.stats])
            for group in self.groups
            for key in (str, scale_key)
        ]

    @cached_property
    def _climbs(self) -> list[int]:
        start = sum(band.cost for band in self.scales[1 : self.start_scale])
        return list(accumulate((band.cost for band in self.scales[1:]), initial=-start))

    def _scale_change_cost(self, stat: Stat, change: int, scores: Scores, allowance: Allowance) -> int:
        key = scale_key(stat.id)
        cost = self._climb(scores[key] + change) - self._climb(scores[key])
        if not allowance.free_scale_ups or min(scores[key], scores[key] + change) != self.start_scale:
            return cost  # only the first step up from the starting Scale can be free
        free_used = self.free_left(scores, allowance) - self.free_left(
            {**scores, key: scores[key] + change}, allowance
        )
        return cost - free_used * self._climb(self.start_scale + 1)
