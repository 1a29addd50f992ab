"""Reading amounts the way people type them."""

import re
import unicodedata
from decimal import Decimal

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import POWER, fold
from core_rules.text.phrases import quoted

_MULTIPLIERS = {"": 1, "k": 1_000, "m": 1_000_000}
_SHAPE = re.compile(r"\+? ?([0-9.,' _]*[0-9]) ?([km]?) ?(?:xp)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' _])[0-9]{3}(\1[0-9]{3})*")
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]+")
# "25,00" is likelier a dropped zero than a way to write 25.
_ZERO_DECIMALS = re.compile(r"[0-9]*[.,](0{1,2}|0{4,})")
# Arabic has marks of its own for decimals and for thousands.
_MARKS = {"\u066b": ".", "\u066c": ",", "\u060c": ","}
_LONGEST = 40


def read_amount(typed: str, least: int = 1) -> int:
    """25000, 25,000, 25 000, 25k or 1.2k, in any script's digits. What could mean two numbers is refused."""
    text, shown = _with_ascii_digits(fold(typed[:_LONGEST])), quoted(typed)
    if text.startswith(("-", "−")):
        raise Refusal(f"{shown} is negative. Give the amount without a sign.")
    shape = _SHAPE.fullmatch(text)
    if shape is None or len(typed) > _LONGEST or POWER.search(typed):
        raise Refusal(f"{shown} is not an amount. Write it like 1200, 1,200 or 1.2k.")

    readings = _readings(*shape.groups())
    if not readings:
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


def _with_ascii_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(each, _MARKS.get(each, each))) for each in text)


def _readings(digits: str, suffix: str) -> list[Decimal]:
    """Every number that the digits could mean: with their mark read as thousands, and as decimals."""
    multiplier = _MULTIPLIERS[suffix]
    readings = []
    if _GROUPED.fullmatch(digits):
        readings.append(Decimal(re.sub(r"\D", "", digits)) * multiplier)
        # A bare "25,000" is thousands; with a point or a suffix, the same mark could begin decimals.
        if "," in digits and not suffix:
            return readings
    elif not suffix and _ZERO_DECIMALS.fullmatch(digits):
        return []
    if _DECIMAL.fullmatch(digits):
        readings.append(Decimal(digits.replace(",", ".")) * multiplier)
    return readings
