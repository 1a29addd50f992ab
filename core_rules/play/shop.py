"""What a character can buy with XP, at what price, and what it would change."""

from dataclasses import dataclass
from fractions import Fraction

from core_rules import limits
from core_rules.checks.check import Typical
from core_rules.creation.builds import chosen_options
from core_rules.formulas import formula
from core_rules.model.ledger import Entry, Kind
from core_rules.play.sheet import Sheet
from core_rules.steps.scaled import ScaledStep


@dataclass(frozen=True)
class Offer:
    key: str
    name: str
    amount: int
    price: int | None
    """None where the game names no price for the next score."""
    refusal: str | None = None
    discounted: bool = False

    @property
    def entry(self) -> Entry:
        return Entry(Kind.PURCHASE, -(self.price or 0), self.key, self.amount)


@dataclass(frozen=True)
class Change:
    name: str
    before: str
    after: str


@dataclass(frozen=True)
class Odds:
    typical: Typical
    before: Fraction
    after: Fraction


def for_sale(sheet: Sheet) -> list[str]:
    return [key for key in sheet.made_under.labels if key in sheet.current.upgrade_of and sheet.shares(key)]


def offers(sheet: Sheet) -> list[Offer]:
    return [offer(sheet, key) for key in for_sale(sheet)]


def offer(sheet: Sheet, key: str) -> Offer:
    amount, price = sheet.current.upgrade_of[key].amount, price_of(sheet, key)
    refusal = _cap_reached(sheet, key, amount)
    if refusal is None and price is None:
        refusal = f"the game sells no {sheet.made_under.labels[key]} of {sheet.values[key] + amount}"
    if refusal is None and price is not None and price > sheet.progress.xp:
        refusal = f"{price - sheet.progress.xp:,} XP short"
    return Offer(
        key, sheet.made_under.labels[key], amount, price, refusal, price != _standard_price(sheet, key)
    )


def price_of(sheet: Sheet, key: str) -> int | None:
    standard = _standard_price(sheet, key)
    discounts = [o.discounts[key] for o in chosen_options(sheet.current, sheet.build) if key in o.discounts]
    return None if standard is None else min([standard, *discounts])


def changes(before: Sheet, after: Sheet) -> list[Change]:
    """Every line of the sheet that differs."""
    old, new = ([row for section in sheet.sections for row in section.rows] for sheet in (before, after))
    return [Change(a.stat.name, a.text, b.text) for a, b in zip(old, new, strict=True) if a.text != b.text]


def typical_odds(before: Sheet, after: Sheet, key: str) -> Odds | None:
    check = before.check
    if check is None or check.typical is None or key not in before.rollable:
        return None
    skill, difficulty = check.typical.skill, check.typical.difficulty
    return Odds(check.typical, *(check.chance(s.values[key], skill, difficulty) for s in (before, after)))


def _standard_price(sheet: Sheet, key: str) -> int | None:
    upgrade, score = sheet.current.upgrade_of[key], sheet.values[key]
    if isinstance(upgrade.price, dict):
        return upgrade.price.get(score + upgrade.amount)
    if isinstance(upgrade.price, str):
        return min(max(formula.parse(upgrade.price).value({"score": score}), 0), limits.XP)
    return upgrade.price


def _cap_reached(sheet: Sheet, key: str, amount: int) -> str | None:
    limit, bought = sheet.current.upgrade_of[key].limit, sheet.progress.bought.get(key, 0)
    step = sheet.current.step_of.get(key)
    if step is not None and sheet.values[key] + amount > (highest := step.play_span(key)[1]):
        return f"at {sheet.values[key]}, and {highest} is the highest"
    if limit is not None and bought + amount > limit:
        return f"already {bought} above the starting score; the limit is {limit}"
    raised = sheet.after(Entry(Kind.PURCHASE, 0, key, amount))
    if isinstance(step, ScaledStep) and sheet.objection(raised, key):
        return f"at {sheet.text_of(key)}, and {raised.distance_from_range(key)[1]}"
    # A higher maximum would lift them off 0, whether it is bought outright or through a formula.
    for index, gauge in enumerate(sheet.gauges):
        if gauge.down and raised.gauges[index].maximum > gauge.maximum:
            return f"a character who is down cannot buy more {gauge.name}"
    return None
