"""What one stat or entry costs, and which pools may pay for it."""

from collections.abc import Iterator

from core_rules import limits
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.sharing import Payers
from core_rules.engine.steps.terms import StatTerms


def cost_of(terms: StatTerms, key: str, chosen: int, evaluation: Evaluation) -> int:
    """The whole cost of setting a stat so."""
    if terms.costs:
        return _from_table(terms, key, evaluation.bases.get(key, 0) + chosen, evaluation)
    if not _varies(terms.cost, evaluation):
        return chosen * evaluation.amount(terms.cost, key)
    return sum(cost for cost, _ in _points(terms, key, chosen, evaluation))


def charges(terms: StatTerms, key: str, chosen: int, evaluation: Evaluation) -> dict[Payers, int]:
    """That cost, by the pools that may pay it. A charge that none may pay has no payers."""
    if (key, chosen) not in evaluation.charges:
        evaluation.charges[key, chosen] = _charges(terms, key, chosen, evaluation)
    return evaluation.charges[key, chosen]


def _charges(terms: StatTerms, key: str, chosen: int, evaluation: Evaluation) -> dict[Payers, int]:
    pools = [evaluation.plan.pools[pool_id] for pool_id in terms.pools if pool_id in evaluation.held]
    if any(_varies(pool.pays_for, evaluation) for pool in pools):
        points = list(_points(terms, key, chosen, evaluation))
    else:
        points = [(cost_of(terms, key, chosen, evaluation), {})]
    bill: dict[Payers, int] = {}
    for cost, words in points:
        if cost:
            payers = tuple(pool.id for pool in pools if evaluation.holds(pool.pays_for, key, **words))
            bill[payers] = bill.get(payers, 0) + cost
    return bill


def _varies(amount: int | str | None, evaluation: Evaluation) -> bool:
    """Whether a formula must be worked out for each point."""
    return isinstance(amount, str) and evaluation.plan.formula(amount).reads_score


def _from_table(terms: StatTerms, key: str, score: int, evaluation: Evaluation) -> int:
    if score not in terms.costs:
        # An illegal score costs what the nearest legal one does, so that it is one problem and not two.
        low, high = evaluation.amount(terms.min or 0, key), evaluation.amount(terms.max or 0, key)
        score = min(max(score, low), high)
    return terms.costs.get(score, 0)


def _points(
    terms: StatTerms, key: str, chosen: int, evaluation: Evaluation
) -> Iterator[tuple[int, dict[str, int]]]:
    """Each point's cost, with the scores before and after it. A point sold gives its cost back."""
    given, base = evaluation.given(key), evaluation.bases.get(key, 0)
    count = min(abs(chosen), limits.SCORES_IN_RANGE)
    for below in range(count) if chosen > 0 else range(-count, 0):
        words = {"score": given + below, "new_score": given + below + 1}
        if terms.costs:
            before, after = (_from_table(terms, key, base + each, evaluation) for each in (below, below + 1))
            cost = after - before
        else:
            cost = evaluation.amount(terms.cost, key, **words)
        yield (cost if chosen > 0 else -cost), words
