"""The `[check]` table as the check that it stands for."""

from functools import lru_cache

from core_rules.checks.check import PoolCheck, SumCheck
from core_rules.checks.definition import TYPED_SKILL, Check
from core_rules.checks.outcomes import FAILURE, SUCCESS, Degree, Outcome


@lru_cache(maxsize=64)
def in_full(short: PoolCheck | SumCheck) -> Check:
    """What `[[checks]]` would say to roll the same way."""
    shared = {"name": "Stats", **short.model_dump(include={"kind", "stats", "sides", "typical"})}
    if isinstance(short, SumCheck):
        return Check(**shared, dice=short.dice, modifier=short.modifier)
    outcomes = []
    if short.fumble:
        fumbled = f"min(target >= {short.fumble.from_skill}, top_faces >= {short.fumble.count})"
        reason = "at this skill the check fails, whatever the successes."
        outcomes.append(Outcome(name=FAILURE.name, when=fumbled, passes=False, description=reason))
    if short.critical:
        outcomes.append(Outcome(name="Critical success", when=f"margin >= {short.critical - 1}", passes=True))
    return Check(
        **shared,
        at_or_under=TYPED_SKILL,
        max_difficulty=short.max_difficulty,
        outcomes=(*outcomes, SUCCESS, FAILURE),
        degree=Degree(name="Increment of Success", formula="margin + 1"),
    )
