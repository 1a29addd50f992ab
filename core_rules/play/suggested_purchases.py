"""Spending a level's points in the shop as the game suggests."""

from collections.abc import Iterator, Sequence

from core_rules import limits
from core_rules.creation.suggesting import NO_ADVICE
from core_rules.engine.preferences import Wanted
from core_rules.play import basket, effects, shop
from core_rules.play.basket import Wish
from core_rules.play.sheet import Sheet


def suggested_purchases(
    sheet: Sheet, kept: Sequence[Wish], pool_ids: set[str]
) -> tuple[list[Wish], list[str]]:
    """A basket that holds what it did, and as much as these pools pay for. Also the reasons for that."""
    wishes, reasons = list(kept), []
    now = basket.fill(sheet, kept).after
    room = basket.room(sheet)
    trials_left, looks_left = 2 * room, limits.NUMBERS

    def advice() -> Iterator[tuple[str, Wanted]]:
        """Each `when` is asked as its turn comes."""
        for preference in sheet.current.preferences:
            if now.by_current_rules.as_issued.holds(preference.suggestion.when):
                yield from ((preference.suggestion.why, wanted) for wanted in preference.wanted)
        yield from ((NO_ADVICE, Wanted(key, (limits.SCORE,))) for key in shop.for_sale(now))

    for why, wanted in advice():
        looks_left -= 1
        if not looks_left or not any(now.pools[key].left > 0 for key in pool_ids if key in now.pools):
            break
        while len(wishes) < room and trials_left and (offer := _offer_toward(now, wanted, pool_ids)):
            trials_left -= 1
            after = now.after(offer.entry)
            if effects.broken(now, after):
                break
            pool_ids = pool_ids | _grown_pools(now, after)
            now = after
            wishes.append(Wish(wanted.key))
            reasons.append(why)
    return wishes, list(dict.fromkeys(reasons))


def _grown_pools(before: Sheet, after: Sheet) -> set[str]:
    """A purchase may bring points of its own to spend."""
    sizes = {key: balance.size for key, balance in before.pools.items()}
    return {key for key, balance in after.pools.items() if balance.size > sizes.get(key, 0)}


def _offer_toward(sheet: Sheet, wanted: Wanted, pool_ids: set[str]) -> shop.Offer | None:
    """The next purchase, if the character has less than is wanted and one of the pools pays for more."""
    key = wanted.key
    if key not in sheet.names or not shop.is_for_sale(sheet, key):
        return None
    (goal, *_) = wanted.score or (1 if sheet.current.is_entry(key) else limits.SCORE,)
    if sheet.own_values[key] >= goal or not shop.takes_one_of(sheet, key, pool_ids):
        return None
    offer = shop.offer(sheet, key)
    is_paid_so = offer.price and offer.pool and offer.pool.id in pool_ids
    return offer if offer.is_open and offer.amount > 0 and is_paid_so else None
