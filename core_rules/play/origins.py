"""Where a character's numbers came from, and where its points went."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core_rules.creation.judging import Assessment
from core_rules.evaluation.evaluation import Evaluation
from core_rules.model.rows import Row
from core_rules.play.sheet import Sheet
from core_rules.pools.pool import Balance
from core_rules.steps.scored import ScoredStep
from core_rules.text.wording import listed

_WORD_OR_SIGN = re.compile(r"[\w.]+|[<>=!]=|\*")


class Origin(NamedTuple):
    name: str
    text: str
    workings: str = ""
    """The formula behind it, with the character's numbers in it."""


class Bill(NamedTuple):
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
        sentences = [f"{balance.spent:,} of {balance.pool.points(balance.size)} spent"]
        if in_play := sheet.progress.spent.get(pool_id):
            sentences.append(f"{in_play:,} of them in play")
        if balance.overflowed and balance.pool.overflow:
            other, rate = evaluation.number(balance.pool.overflow.pool).name, balance.pool.overflow.rate
            sentences.append(f"{balance.overflowed:,} more took {balance.overflowed * rate:,} from {other}")
        if balance.xp:
            sentences.append(f"the rest became {balance.xp:,} {sheet.current.xp_name}")
        yield Origin(balance.pool.name, "; ".join(sentences), _size_of(balance, evaluation))


def bills(sheet: Sheet) -> Iterator[Bill]:
    """Each step that took or gave points at creation."""
    for step in sheet.made_under.scored_steps:
        bill = sheet.creation.spending.bills.get(step.id)
        if bill and any(bill.values()):
            yield Bill(step.name, bill.total(), _costs(step, sheet.creation))


def _costs(step: ScoredStep, creation: Assessment) -> list[tuple[str, int]]:
    if step.part_names:  # a free Scale-up belongs to the step, and to no one stat
        return []
    evaluation, costs = creation.evaluation, []
    for stat in step.stats_of(evaluation):
        if evaluation.chosen[stat.id]:
            costs.append((stat.name, -step.bill_change(evaluation, {stat.id: 0}).total()))
    return [(name, cost) for name, cost in costs if cost]


def _size_of(balance: Balance, evaluation: Evaluation) -> str:
    key, parts = balance.pool.id, []
    given_back = balance.size - evaluation.values[key]
    if _has_sources(evaluation, key):
        parts.append(evaluation.explanation(key))
    elif given_back:
        parts.append(f"{evaluation.values[key]:,} to start with")
    for source, _ in evaluation.plan.budgets.get(key, ()):
        if evaluation.values.get(source.key):
            parts.append(f"set by {source.name}")
    parts.append(_workings(evaluation, key))
    if given_back:
        parts.append(f"{given_back:,} given back by entries")
    return "; ".join(filter(None, parts))


def _origins_of_row(sheet: Sheet, row: Row) -> Iterator[Origin]:
    evaluation = sheet.evaluation
    named = [(f"{row.stat.name} {cell.part}".rstrip(), cell.key) for cell in row.cells]
    named += [(f"{row.stat.name} {extra.stat.name}", extra.stat.id) for extra in row.extras]
    for name, key in named:
        if key not in sheet.values:  # what is derived from an own entry is no number of the character's
            continue
        workings = _workings(evaluation, key)
        is_at_its_base = key in evaluation.chosen and row.is_blank
        if _has_sources(evaluation, key) and not is_at_its_base:
            yield Origin(name, sheet.explanation(key), workings)
        elif workings:
            yield Origin(name, f"{sheet.values[key]:,}", workings)


def _has_sources(evaluation: Evaluation, key: str) -> bool:
    return any(share.source for share in evaluation.shares(key))


def _workings(evaluation: Evaluation, key: str) -> str:
    """A number's formula in words, as "Dexterity (5) + Perception (7)"."""
    plan, number = evaluation.plan, evaluation.number(key)
    if number.average_of:
        return f"The average of {listed([plan.numbers[each].name for each in number.average_of])}"
    if not isinstance(number.base, str):
        return ""
    names = plan.formula(number.base).names
    meanings = {}
    if number.subject:
        subject = evaluation.number(number.subject)
        meanings["score"] = subject.name
        if subject.linked in plan.numbers:
            meanings["linked"] = plan.numbers[subject.linked].name

    def worded(found: re.Match[str]) -> str:
        word = found[0].lower()
        words = meanings.get(word) or plan.in_words(found[0])
        if word in names:
            words += f" ({evaluation.as_read_by(key, word):,})"
        return words

    text = _WORD_OR_SIGN.sub(worded, number.base)
    return "" if text.strip().isdecimal() else text
