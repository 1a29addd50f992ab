"""Where a character's numbers came from, and where its points went."""

from collections.abc import Iterator
from typing import NamedTuple

from core_rules.creation.judging import Assessment
from core_rules.engine.fractions import hundredths_of
from core_rules.engine.game import ScoredStep
from core_rules.engine.numbers import Role
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.play.rows import Row
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import with_hundredths
from core_rules.wording.origins import explanation, size_of, sources_of, spending_of
from core_rules.wording.scaffolding import (
    is_scaffolding,
    trusts_descriptions,
)
from core_rules.wording.workings import workings


class Origin(NamedTuple):
    name: str
    text: str
    workings: str = ""
    """The formula behind it, with the character's numbers in it."""


class StepCost(NamedTuple):
    """What one step cost at creation."""

    step: str
    total: int
    costs: list[tuple[str, int]]
    """By stat, where each has a cost of its own."""


def number_origins(sheet: Sheet) -> dict[str, list[Origin]]:
    """By section: each number on the sheet that is more than what its player set."""
    found: dict[str, list[Origin]] = {}
    for section in sheet.sections:
        for row in section.rows:
            for origin in _origins_of_row(sheet, row):
                found.setdefault(section.title, []).append(origin)
    return found


def pool_origins(sheet: Sheet) -> Iterator[Origin]:
    """Each pool that has held or paid a point: how much was spent, and what made it that size."""
    at_creation = sheet.creation.spending.balances
    for pool_id, balance in (at_creation | sheet.pools).items():
        if not (balance.size or balance.spent or balance.overflowed):
            continue
        evaluation = sheet.by_current_rules if pool_id in sheet.pools else sheet.creation.evaluation
        game = sheet.current if pool_id in sheet.pools else sheet.made_under
        spent = spending_of(balance, evaluation, sheet.progress.spent.get(pool_id, 0), sheet.current.xp_name)
        yield Origin(balance.pool.name, spent, size_of(game, balance, evaluation))


def bills(sheet: Sheet) -> Iterator[StepCost]:
    """Each step that took or gave points at creation."""
    for step in sheet.made_under.scored_steps:
        bill = sheet.creation.spending.bills.get(step.id)
        is_of_picks = step.kind == "list" and trusts_descriptions(sheet.made_under)  # each costs 1
        if bill and any(bill.values()) and not is_of_picks:
            yield StepCost(step.name, bill.total(), _costs(step, sheet.creation))


def _costs(step: ScoredStep, creation: Assessment) -> list[tuple[str, int]]:
    if isinstance(step, ScaledStep):  # a free Scale-up belongs to the step, and to no one stat
        return []
    evaluation, costs = creation.evaluation, []
    for stat in step.held(evaluation):
        if evaluation.chosen[stat.id]:
            costs.append((stat.name, -step.bill_change(evaluation, {stat.id: 0}).total()))
    return [(name, cost) for name, cost in costs if cost]


def _origins_of_row(sheet: Sheet, row: Row) -> Iterator[Origin]:
    evaluation = sheet.evaluation
    named = [(f"{row.stat.name} {cell.part}".rstrip(), cell.key, row.stat) for cell in row.cells]
    named += [(f"{row.stat.name} {extra.stat.name}", extra.stat.id, extra.stat) for extra in row.extras]
    for name, key, stat in named:
        number, sources = evaluation.number(key), sources_of(evaluation, key)
        if number.role is Role.DERIVED and is_scaffolding(sheet.made_under, key):
            continue
        formula = workings(sheet.made_under, evaluation, key, stat.description)
        is_at_its_base = number.role is Role.SCORE and row.is_blank
        if number.is_entry and evaluation.values[key] == 1 and [points for points, _ in sources] == [1]:
            yield Origin(name, f"({sources[0][1]})", formula)
        elif sources and not is_at_its_base:
            yield Origin(name, explanation(evaluation, key), formula)
        elif formula:
            value, hundredths = evaluation.values[key], hundredths_of(evaluation, key)
            yield Origin(name, with_hundredths(value, hundredths) if hundredths else f"{value:,}", formula)
