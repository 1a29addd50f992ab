"""What the page of a list says about one entry."""

from cogs.wizard import stat_facts
from core_rules.creation.scoring import Scoring
from core_rules.engine.steps.stats import StatStep
from core_rules.schema.fields import Stat


def title(scoring: Scoring, step: StatStep, stat: Stat) -> str:
    """The entry's name, with its level or quantity if it has one, and an own entry's link."""
    text, level = step.name_within(stat), scoring.evaluation.values[stat.id]
    if stat.id in scoring.evaluation.own and (link := stat_facts.link(scoring, stat)):
        text += f" ({link})"
    if not level or not step.has_levels(stat.id):
        return text
    if step.definition.gear:
        return f"{text} × {level:,}"
    if level in step.labels:
        return f"{text}: {step.written(level)}"
    return f"{text} {step.written(level)}"


def price(scoring: Scoring, step: StatStep, stat: Stat) -> str:
    """What the entry costs as it is set, or else what taking it would. One point goes without saying."""
    evaluation = scoring.evaluation
    if not scoring.balances:
        return ""
    if evaluation.chosen[stat.id]:
        cost = step.cost_between(stat.id, 0, evaluation.chosen[stat.id], evaluation)
    elif evaluation.values[stat.id]:
        return ""
    else:
        cost = step.cost_between(stat.id, 0, scoring.first_level(stat), evaluation)
    if cost < 0:
        return f"gives {scoring.points(-cost)}"
    if step.definition.cost == 1 and (cost == 1 or (step.labels and cost == evaluation.chosen[stat.id])):
        return ""
    return scoring.points(cost)


def lock(scoring: Scoring, stat: Stat) -> str:
    """Why the entry cannot be taken, or blank."""
    if not scoring.evaluation.chosen[stat.id] and scoring.evaluation.values[stat.id]:
        return ""
    return stat_facts.lock(scoring, stat, scoring.evaluation.chosen[stat.id] or scoring.first_level(stat))
