"""What an update could add to a character, told without judging it."""

from itertools import takewhile

from core_rules.play.sheet import Sheet
from core_rules.steps.step import Step


def declined_steps(sheet: Sheet) -> list[Step]:
    """The optional steps that came before any other, such as an archetype. The player turned those down."""
    return list(takewhile(lambda step: not sheet.evaluation.in_use(step.id), sheet.made_under.steps))


def further_steps(sheet: Sheet) -> list[Step]:
    """The other steps of the current version that apply to the character and that it has nothing of."""
    evaluation = sheet.by_current_rules
    declined = {step.id for step in declined_steps(sheet)}
    steps: list[Step] = []
    for step in sheet.current.steps:
        if step.has_questions(evaluation) and not evaluation.in_use(step.id) and step.id not in declined:
            steps.append(step)
    return steps


def is_behind(sheet: Sheet) -> bool:
    """Whether the game has changed in a way that needs an update. New prices and checks apply without one."""
    old, new = sheet.made_under, sheet.current
    if old.digest == new.digest:
        return False
    parts = ("steps", "pools", "tables", "derived", "trackers", "counters")
    return any(getattr(old, part) != getattr(new, part) for part in parts)
