"""Points and formulas in words."""

import re
from collections.abc import Mapping

from core_rules.engine.plan import Plan
from core_rules.errors import Refusal
from core_rules.formulas.formula import parse
from core_rules.schema.pools import Pool
from core_rules.text.phrases import amount_of
from core_rules.wording.formulas import FormulaWords


def points_of(pool: Pool, number: int) -> str:
    """Such as "3 points" or "20 AP"."""
    return amount_of(number, pool.unit or "points")


def formula_in_words(text: str, plan: Plan, meanings: Mapping[str, str] | None = None) -> str:
    """A formula or dice, as a rulebook would say it. `meanings` has other words for some of the names."""
    words = FormulaWords(plan, meanings or {})
    try:
        return words.of(parse(text).tree)
    except Refusal:  # dice such as (level)d6, which are no formula
        return re.sub(r"[\w.]+", lambda found: words.name(found[0].lower()), text).replace("*", "×")


def condition_in_words(text: str, plan: Plan) -> str:
    """Such as "Champion and Level 3+"."""
    return FormulaWords(plan).condition(plan.formula(text).tree)


def amount_in_words(amount: int | str, plan: Plan) -> str:
    """A number, or a formula in brackets unless it is one name."""
    if isinstance(amount, int):
        return f"{amount:,}"
    if plan.formula(amount).size == 1:
        return formula_in_words(amount, plan)
    return f"({formula_in_words(amount, plan)})"
