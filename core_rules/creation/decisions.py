"""What a character can decide now. A new character, a new level and an update all ask here."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from core_rules.character.ledger import Progress, with_total
from core_rules.creation.judging import Assessment, assess
from core_rules.engine.game import Game
from core_rules.engine.problems import Code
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
    incomplete, unspent_ids = set(), set()
    for finding in assessment.verdict.findings:
        if finding.code is Code.UNSPENT and finding.key not in assessment.game.pools_in_the_shop:
            unspent_ids.add(finding.key)
        elif finding.is_open_decision and finding.code is not Code.UNSPENT:
            incomplete.add(finding.step_id)
    decisions = []
    for step in assessment.game.steps:
        if step.on_request or not can_be_asked(step, assessment):
            continue
        unspent = [balance for balance in assessment.balances_of(step) if balance.pool.id in unspent_ids]
        is_unanswered = assessment.is_unanswered(step)
        if is_unanswered or unspent or step.id in incomplete:
            decisions.append(Decision(step, is_unanswered, unspent))
    return decisions


def steps_on_request(assessment: Assessment) -> list[Step]:
    """The steps that the player may turn to now, though none waits for an answer."""
    return [step for step in assessment.game.steps if step.on_request and can_be_asked(step, assessment)]


def brought_by_levels(assessment: Assessment) -> list[Decision]:
    """The open decisions that the character would not have at its first level, or that have more points."""
    if not (decisions := open_decisions(assessment)):
        return []
    at_first = assess(assessment.game, assessment.build, before_levels(assessment.game, assessment.progress))
    left_open = {each.step.id: each for each in open_decisions(at_first)}
    found = []
    for decision in decisions:
        earlier = left_open.get(decision.step.id)
        # With picks that only a later level allows, what the first would have left is no guide.
        is_outgrown = (
            assessment.verdict_of(decision.step).legal and not at_first.verdict_of(decision.step).legal
        )
        if earlier is None or is_outgrown or _points_left(decision) > _points_left(earlier):
            found.append(decision)
    return found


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
