"""What an update could add to a character."""

from itertools import takewhile

from core_rules.character.ledger import Progress
from core_rules.creation.decisions import Decision, open_decisions
from core_rules.creation.judging import assess
from core_rules.engine.steps.step import Step
from core_rules.play.sheet import Sheet
from core_rules.updates.scope import UpdateScope


def declined_steps(sheet: Sheet) -> list[Step]:
    """The optional steps that came before any other, such as an archetype. The player turned those down."""
    at_creation = assess(sheet.made_under, sheet.build, Progress()).evaluation
    unused = takewhile(lambda step: not sheet.evaluation.in_use(step.id), sheet.made_under.steps)
    return [step for step in unused if at_creation.applies(step.id)]


def decisions_to_offer(sheet: Sheet) -> list[Decision]:
    """The open decisions under the current version, but for the steps that were turned down."""
    declined = [step.id for step in declined_steps(sheet) if step.optional]
    decisions = open_decisions(UpdateScope(sheet.creation, sheet.current).at_start)
    return [decision for decision in decisions if decision.step.id not in declined]


def is_behind(sheet: Sheet) -> bool:
    """Whether the game has changed in a way that needs an update. New prices and checks apply without one."""
    if sheet.made_under == sheet.current:
        return False
    old, new = sheet.made_under.definition, sheet.current.definition
    return any(
        getattr(old, part) != getattr(new, part)
        for part in ("steps", "pools", "tables", "derived", "counters")
    )
