"""What a character can decide now. A new character, a new level and an update all ask here."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from core_rules.character.ledger import Progress, with_total
from core_rules.creation.judging import Assessment, assess
from core_rules.engine.game import Game
from core_rules.engine.sharing import Balance
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.schema.extras import LEVEL


class Decision(NamedTuple):
    step: Step
    is_unanswered: bool
    """If not, it has answers, and room for more."""
    unspent: list[Balance]
    """Its pools with points that gave no XP, and that the shop does not take."""


def open_decisions(assessment: Assessment) -> list[Decision]:
    """Each step that applies and is unanswered or incomplete, or that can spend points which are left."""
    return [decision for step in assessment.game.steps if (decision := _decision_in(step, assessment))]


def _decision_in(step: Step, assessment: Assessment) -> Decision | None:
    if step.on_request or not can_be_asked(step, assessment):
        return None
    in_the_shop = assessment.game.pools_in_the_shop
    unspent = [balance for balance in assessment.unspent_for(step) if balance.pool.id not in in_the_shop]
    is_unanswered = assessment.is_unanswered(step)
    if is_unanswered or unspent or assessment.is_incomplete(step):
        return Decision(step, is_unanswered, unspent)
    return None


def steps_on_request(assessment: Assessment) -> list[Step]:
    """The steps that the player may turn to now, though none waits for an answer."""
    return [step for step in assessment.game.steps if step.on_request and can_be_asked(step, assessment)]


def brought_by_levels(assessment: Assessment) -> list[Decision]:
    """The open decisions that the character would not have at its first level, or that have more points."""
    return [each for each in open_decisions(assessment) if came_with_a_level(each.step, assessment)]


def came_with_a_level(step: Step, assessment: Assessment) -> bool:
    """Whether a step has an open decision that levels have brought or added to."""
    if not (decision := _decision_in(step, assessment)):
        return False
    at_first = without_levels(assessment)
    earlier = _decision_in(step, at_first)
    if earlier is None or _points_left(decision) > _points_left(earlier):
        return True
    # With picks that only a later level allows, what the first would have left is no guide.
    return assessment.verdict_of(step).legal and not at_first.verdict_of(step).legal


def pools_spent_before_levels(step: Step, assessment: Assessment) -> frozenset[str]:
    """The step's pools that are used up, and that no level has made larger."""
    at_first = without_levels(assessment)
    sizes = {each.pool.id: each.size for each in at_first.balances_of(step)}
    spent = [each for each in assessment.balances_of(step) if each.left == 0 and not each.pool.overflow]
    return frozenset(each.pool.id for each in spent if each.size and each.size == sizes.get(each.pool.id))


def without_levels(assessment: Assessment) -> Assessment:
    """The same build, judged as it would be before its levels."""
    return assess(assessment.game, assessment.build, before_levels(assessment.game, assessment.progress))


def before_levels(game: Game, progress: Progress) -> Progress:
    """Without the XP earned, any level that was bought or adjusted, and what pools have bought.

    So what a feat brings in turn counts as coming with the level that paid for the feat.
    """
    bought = {}
    for key, points in progress.bought.items():
        upgrade = game.upgrade_for(key)
        if key != LEVEL and not (upgrade and upgrade.pool):
            bought[key] = points
    return replace(progress, earned=0, bought=bought, adjusted=with_total(progress.adjusted, LEVEL, 0))


def _points_left(decision: Decision) -> int:
    return sum(balance.left for balance in decision.unspent)


def unspent_in(decisions: Iterable[Decision]) -> list[Balance]:
    """Each of their pools with points left, once."""
    balances = {balance.pool.id: balance for decision in decisions for balance in decision.unspent}
    return list(balances.values())


def can_be_asked(step: Step, assessment: Assessment) -> bool:
    """Whether a step has questions. A list with nothing affordable has none, unless it is illegal."""
    if not step.has_questions(assessment.evaluation):
        return False
    if not isinstance(step, StatStep) or step.kind != "list" or step.is_touched(assessment.build):
        return True
    balances = assessment.balances_of(step)
    if not balances or any(balance.size > 0 for balance in balances) or step.may_cost_nothing:
        return True
    return not assessment.verdict_of(step).legal
