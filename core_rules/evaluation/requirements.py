"""Which requirements a character does not meet."""

import re
from collections.abc import Iterator

from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.model.numbers import Number, Requirement, Role, step_key
from core_rules.model.problems import Code, Problem
from core_rules.text.wording import sentence


def unmet(evaluation: Evaluation, *, in_play: bool) -> Iterator[Problem]:
    """A problem for each requirement that binds the character and does not hold."""
    if evaluation.build.npc:
        return
    plan = evaluation.plan
    for number in (*plan.with_requirements, *map(evaluation.number, evaluation.own)):
        if _has(evaluation, number):
            yield from unmet_by(evaluation, number.key, in_play=in_play)
    for requirement in plan.requirements:
        if _fails(evaluation, requirement, in_play, None):
            values = {"message": message_of(requirement, evaluation.plan)}
            step_id = "" if in_play else plan.last_step_read(requirement.formula)
            yield Problem(Code.REQUIREMENT, step_id, values, requirement.formula)


def unmet_by(evaluation: Evaluation, key: str, *, in_play: bool, **words: int) -> list[Problem]:
    """The requirements of one step, option, stat or entry that do not hold, whether or not it is taken."""
    if evaluation.build.npc:
        return []
    number = evaluation.number(key)
    code, step_id = Code.REQUIREMENT_OF, number.step_id
    if number.role is Role.STEP:
        code, step_id = Code.REQUIREMENT, key.removeprefix(step_key(""))
    problems = []
    for requirement in number.requires:
        if _fails(evaluation, requirement, in_play, number.subject, **words):
            values = {"name": number.name, "message": message_of(requirement, evaluation.plan)}
            problems.append(Problem(code, step_id, values, f"{key}: {requirement.formula}"))
    return problems


def lock_reason(evaluation: Evaluation, key: str, *, in_play: bool, **words: int) -> str | None:
    """Why an option or entry would not be legal if it were taken, in the game's words."""
    problems = unmet_by(evaluation, key, in_play=in_play, **words)
    return " ".join(str(problem.values["message"]) for problem in problems) or None


def _has(evaluation: Evaluation, number: Number) -> bool:
    """Whether a step is in use, an option chosen, or a stat or entry away from its base."""
    return number.key in evaluation.values and (
        evaluation.values[number.key] != evaluation.bases.get(number.key, 0)
    )


def _fails(
    evaluation: Evaluation, requirement: Requirement, in_play: bool, subject: str | None, **words: int
) -> bool:
    if in_play and not requirement.in_play:
        return False
    return not evaluation.holds(requirement.formula, subject, **words)


def message_of(requirement: Requirement, plan: Plan) -> str:
    """A requirement in the game's words, or else as its formula."""
    if requirement.message:
        return sentence(requirement.message)
    if excluded := re.fullmatch(r"\s*not\s+([\w.]+)\s*", requirement.formula, re.IGNORECASE):
        return sentence(f"Cannot go with {plan.in_words(excluded[1])}")
    return sentence(f"Needs {plan.in_words(requirement.formula)}")
