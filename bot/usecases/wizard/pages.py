"""Which of the wizard's steps Back and Next go through."""

from core_rules.creation.judging import Assessment
from core_rules.engine.steps.step import Step


def steps_passed_over(steps: list[Step], assessment: Assessment, open_page: str) -> list[Step]:
    """The optional steps at the end, until the player turns to one. Next leaves them for the review to offer.

    One that shares a pool with the rest of the build, such as flaws that give points back, is not among them.
    """
    last: list[Step] = []
    for step in reversed(steps[1:]):
        if not step.optional:
            break
        if step.id == open_page or step.is_touched(assessment.build):
            return []
        if _shares_a_pool(step, assessment):
            break
        last.insert(0, step)
    return last


def _shares_a_pool(step: Step, assessment: Assessment) -> bool:
    return any(pool_id in assessment.evaluation.values for pool_id in step.pool_ids)
