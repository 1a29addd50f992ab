"""Who can afford an upgrade after an award. It is worked out once the award is saved, on a budget."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.pacing import paced
from core_rules.play import shop
from core_rules.play.sheet import Sheet

# An award's recipients share these. Judging an offer can take a whole evaluation of the sheet.
_PRICES_READ = 15_000
_OFFERS_JUDGED = 500


async def who_can_upgrade(sheets: Mapping[int, Sheet]) -> set[int]:
    """The ids of those who can afford something. A very large award may miss some, but never adds one."""
    able = set()
    async for character_id, can_buy in paced(_verdicts(sheets)):
        if can_buy:
            able.add(character_id)
    return able


def _verdicts(sheets: Mapping[int, Sheet]) -> Iterator[tuple[int, bool]]:
    """A verdict on one upgrade at a time, so that the caller can rest between any two."""
    for character_id, original in sheets.items():
        sheet = replace(original)  # a sheet keeps what it works out, so use a copy that is soon dropped
        most_prices = max(_PRICES_READ // len(sheets), 1)
        offers_left = max(_OFFERS_JUDGED // len(sheets), 1)
        for key in shop.for_sale(sheet)[:most_prices]:
            can_buy = False
            price = shop.price_of(sheet, key)
            if price is not None and price <= sheet.progress.xp:
                can_buy = shop.offer(sheet, key).refusal is None
                offers_left -= 1
            yield character_id, can_buy
            if can_buy or offers_left == 0:
                break
