"""One try at random Aptitudes and Scales."""

from random import Random

from core_rules.character.build import Build
from core_rules.engine.spending import Spending
from core_rules.engine.steps.scaled import ScaledStep, scale_key
from core_rules.schema.fields import Stat


def from_cleared(step: ScaledStep, spending: Spending, rng: Random) -> Build:
    scores, growing = dict(step.starts), list(step.all_stats)
    if balance := spending.balances.get(step.budget_id):
        left = balance.size
    else:
        left = rng.randint(0, len(growing) * (step.band(step.start_scale).max - step.start_aptitude))
    free = step.free_scale_ups_left(spending.evaluation, scores)
    # Free Scale-ups go first, before the points that their higher minimums need are gone.
    for stat in rng.sample(growing, min(free, len(growing))):
        if (cost := _scale_up(step, stat, scores, left, free=True)) is not None:
            left, free = left - cost, free - 1
    while left > 0 and growing:
        stat = rng.choice(growing)
        scale = scores[scale_key(stat.id)]
        is_free = free > 0 and scale == step.start_scale
        if scores[stat.id] < step.band(scale).max:
            scores[stat.id] += 1
            left -= 1
        elif (cost := _scale_up(step, stat, scores, left, is_free)) is not None:
            left, free = left - cost, free - int(is_free)
        else:
            growing.remove(stat)
    return spending.evaluation.build.with_scores(scores)


def _scale_up(step: ScaledStep, stat: Stat, scores: dict[str, int], left: int, free: bool) -> int | None:
    """Raise a Scale, and the Aptitude to its minimum, if that is affordable. Gives the cost."""
    scale = scores[scale_key(stat.id)] + 1
    aptitude = max(scores[stat.id], step.band(scale).min)
    cost = aptitude - scores[stat.id] + (0 if free else step.band(scale).cost)
    if scale > len(step.scales) or cost > left:
        return None
    scores |= {stat.id: aptitude, scale_key(stat.id): scale}
    return cost
