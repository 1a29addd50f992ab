"""Which steps the wizard asks about for one build, and which of those Back and Next go through."""

from core_rules.creation.judging import Assessment
from core_rules.steps.step import Step


def has_something_to_ask(step: Step, assessment: Assessment, open_page: str) -> bool:
    """A step in which nothing can be afforded opens only to have a problem mended."""
    if not step.has_questions(assessment.evaluation):
        return False
    if step.id == open_page or step.has_affordable_answers(assessment.spending):
        return True
    return not assessment.verdict_of(step).legal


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
