"""Gear that was used up or given away, and so cannot be refunded."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from core_rules import limits
from core_rules.character.belongings import Item
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.play.sheet import Sheet
from core_rules.wording.sheets import NOT_REFUNDED


def gone(before: Sheet, after: Sheet) -> list[Item]:
    """What a change would take back, but was used up or given away."""
    if not before.inventory.gear_received:
        return []
    missing = after.gear.unreturned(before.inventory)
    return [Item(before.name_of(key), quantity, entry=key) for key, quantity in missing.items()]


def not_refundable(sheet: Sheet) -> dict[str, int]:
    """By key, the points bought that must stay when all else is refunded, because their gear is gone."""
    bought = sheet.progress.bought
    kept = {}
    for item in gone(sheet, with_only_bought(sheet, {})):
        if item.entry in bought:
            kept[item.entry] = min(item.quantity, bought[item.entry])
    # Any other purchase may have brought gear with it, as a kit does. Each try takes an evaluation.
    others = [key for key in bought if key not in kept][: limits.WORK // sheet.made_under.work]
    missing = gone(sheet, with_only_bought(sheet, kept))
    for key in others:
        if not missing:
            break
        still_missing = gone(sheet, with_only_bought(sheet, kept | {key: bought[key]}))
        if still_missing != missing:
            kept[key], missing = bought[key], still_missing
    return kept


def left_spent(before: Sheet, after: Sheet, refunded: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """Entries that take back the share of some refunds which bought gear that is gone."""
    missing = Counter({item.entry: item.quantity for item in gone(before, after)})
    tries_left = limits.WORK // before.made_under.work
    entries = []
    for total in refunded:
        key = str(total.stat)
        if not (missing and (total.xp or total.pool_points)):
            continue
        used = min(missing[key], total.points)
        if key in missing:
            missing[key] -= used
        elif tries_left > 0:  # it may have brought gear, as a kit does
            tries_left -= 1
            brought = gone(before, before.after(total.reversal(""), total))
            used = total.points if any(item.entry in missing for item in brought) else 0
        xp, points = -total.xp * used // total.points, total.pool_points * used // total.points
        if xp or points:
            reason = NOT_REFUNDED.format(item=Item(before.name_of(key), used).text)
            entries.append(LedgerEntry(Kind.SPEND, -xp, reason=reason, pool=total.pool, pool_points=points))
    return entries


def with_only_bought(sheet: Sheet, bought: dict[str, int]) -> Sheet:
    """The sheet with these in place of its purchases."""
    return sheet.with_progress(replace(sheet.progress, bought=bought))
