"""Reading amounts the way people type them."""

import re
from decimal import Decimal

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import POWER, fold
from core_rules.text.wording import quoted

_MULTIPLIERS = {"": 1, "k": 1_000, "m": 1_000_000}
_SHAPE = re.compile(r"\+? ?([0-9.,' _]*[0-9]) ?([km]?) ?(?:xp)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' _])[0-9]{3}(\1[0-9]{3})*")
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]+")


def read_amount(typed: str, least: int = 1) -> int:
    """25000, 25,000, 25 000, 25k or 1.2k. What could mean two numbers is refused."""
    text, shown = fold(typed[:40]), quoted(typed)
    if text.startswith(("-", "−")):
        raise Refusal(f"{shown} is negative. Give the amount without a sign.")
    shape = _SHAPE.fullmatch(text) if len(typed) <= 40 and not POWER.search(typed) else None
    if shape is None:
        raise Refusal(f"{shown} is not an amount. Write it like 1200, 1,200 or 1.2k.")
    digits, suffix = shape.groups()
    readings = []
    if _GROUPED.fullmatch(digits):
        readings.append(Decimal(re.sub(r"\D", "", digits)) * _MULTIPLIERS[suffix])
    # A bare "25,000" is thousands; with a point or a suffix, the same mark could begin decimals.
    if _DECIMAL.fullmatch(digits) and not (readings and "," in digits and not suffix):
        readings.append(Decimal(digits.replace(",", ".")) * _MULTIPLIERS[suffix])
    # "25,00" is likelier a dropped zero than a way to write 25.
    zero_decimals = len(readings) == 1 and not suffix and re.fullmatch(r"\d*[.,](0{1,2}|0{4,})", digits)
    if not readings or zero_decimals:
        raise Refusal(f"{shown} is ambiguous: its digits are not in groups of three. Write only the digits.")
    if len(readings) > 1:
        meanings = " or ".join(f"{reading.normalize():f}" for reading in readings)
        raise Refusal(f"{shown} is ambiguous: it could mean {meanings}. Write only the digits.")
    amount = readings[0]
    if amount != amount.to_integral_value():
        raise Refusal(f"{shown} is not a whole number. Write it like 1200, 1,200 or 1.2k.")
    if not least <= amount <= limits.FORMULA_RESULT:
        raise Refusal(f"The amount must be {least} to {limits.FORMULA_RESULT:,}, not {shown}.")
    return int(amount)
