"""Points and formulas in words."""

import re
from collections.abc import Mapping

from core_rules.engine.plan import Plan
from core_rules.schema.pools import Pool
from core_rules.text.phrases import amount_of

_SIGNS_IN_WORDS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "*": "×"}


def points_of(pool: Pool, number: int) -> str:
    """Such as "3 points" or "20 AP"."""
    return amount_of(number, pool.unit or "points")


def formula_in_words(text: str, plan: Plan, meanings: Mapping[str, str] | None = None) -> str:
    """A formula with names in place of ids. `meanings` has other words for some of them."""

    def worded(found: re.Match[str]) -> str:
        word = found[0].lower()
        if meanings and word in meanings:
            return meanings[word]
        if number := plan.numbers.get(plan.aliases.get(word, word)):
            return f"current {number.name}" if word.startswith("counters.") else number.name
        return _SIGNS_IN_WORDS.get(word, found[0].replace("_", " "))

    return re.sub(r"[\w.]+|[<>=!]=|\*", worded, text)


def amount_in_words(amount: int | str, plan: Plan) -> str:
    """A number, or a formula in brackets unless it is one name."""
    if isinstance(amount, int):
        return f"{amount:,}"
    if plan.formula(amount).size == 1:
        return formula_in_words(amount, plan)
    return f"({formula_in_words(amount, plan)})"
