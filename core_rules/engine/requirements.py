"""Which requirements a character does not meet."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from core_rules.engine.evaluation import Evaluation
from core_rules.engine.numbers import Role, step_key
from core_rules.engine.plan import Plan
from core_rules.engine.problems import Code, Problem
from core_rules.schema.requirements import Requirement


@dataclass(frozen=True)
class Unmet:
    """A requirement, with the plan that knows the names in it."""

    requirement: Requirement
    plan: Plan = field(compare=False)
    owner: str = ""
    """The key of the step, option or stat that has it. Blank if it is the game's."""


def unmet(evaluation: Evaluation, *, in_play: bool) -> Iterator[Problem]:
    """A problem for each requirement that binds the character and does not hold."""
    if evaluation.build.npc:
        return
    evaluation, plan = evaluation.as_issued, evaluation.plan
    # A step binds while it is in use, an option while it is chosen, and a stat while it is off its base.
    binding = []
    for key, value in evaluation.held.items():
        if evaluation.number(key).requires and value != evaluation.bases.get(key, 0):
            binding.append(key)
    for key in sorted(binding, key=lambda key: plan.places.get(key, len(plan.places))):
        yield from unmet_by(evaluation, key, in_play=in_play)
    for requirement in plan.requirements:
        if _fails(evaluation, requirement, in_play, None):
            step_id = "" if in_play else plan.last_step_read(requirement.formula, evaluation.steps_that_apply)
            yield Problem(Code.REQUIREMENT, step_id, {"unmet": Unmet(requirement, plan)}, requirement.formula)


def unmet_by(evaluation: Evaluation, key: str, *, in_play: bool, **words: int) -> list[Problem]:
    """The requirements of one step, option, stat or entry that do not hold, whether or not it is taken."""
    if evaluation.build.npc:
        return []
    number = evaluation.number(key)
    code, step_id = Code.REQUIREMENT_OF, number.step_id
    if number.role is Role.STEP:
        code, step_id = Code.REQUIREMENT, key.removeprefix(step_key(""))
    problems, as_played = [], evaluation.circumstances.as_played
    for requirement in number.requires:
        if not _fails(evaluation.as_issued, requirement, in_play, number.subject, **words):
            continue
        played = as_played(step_id) if as_played else None
        if played is None or _fails(played, requirement, in_play, number.subject, **words):
            values = {"name": number.name, "unmet": Unmet(requirement, evaluation.plan, key)}
            problems.append(Problem(code, step_id, values, f"{key}: {requirement.formula}"))
    return problems


def _fails(
    evaluation: Evaluation, requirement: Requirement, in_play: bool, subject: str | None, **words: int
) -> bool:
    if in_play and not requirement.in_play:
        return False
    return not evaluation.holds(requirement.formula, subject, **words)
