"""What an award meant for each recipient. It is worked out once the award is saved, on a budget."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from bot.fairness.pacing import paced
from core_rules.engine.counters import CounterState
from core_rules.engine.sharing import Balance
from core_rules.play import effects, knockouts, levels, shop
from core_rules.play.sheet import Sheet
from core_rules.play.swap_chances import open_swaps
from core_rules.schema.extras import LEVEL
from core_rules.updates import further

# An award's recipients share these. Judging an offer can take a whole evaluation of the sheet.
_PRICES_READ = 15_000
_OFFERS_JUDGED = 500


@dataclass
class Hint:
    changes: list[effects.Change] = field(default_factory=list)
    features: list[str] = field(default_factory=list)
    """The names of those that it brought."""
    to_decide: list[str] = field(default_factory=list)
    """The names of the steps that a level has left open."""
    on_request: list[str] = field(default_factory=list)
    """The names of the steps that the player may turn to at this level."""
    can_level_up: bool = False
    can_swap: bool = False
    pools: list[Balance] = field(default_factory=list)
    """The lasting pools that changed, as they now stand."""
    emptied: list[CounterState] = field(default_factory=list)
    """The counters that it brought to 0, as when a lost level takes hit points with it."""
    can_afford: bool = False
    """Whether the XP in hand buys something. A very large award may miss some, but never adds one."""

    @property
    def has_decisions(self) -> bool:
        return self.can_level_up or self.can_swap or bool(self.on_request)

    @property
    def can_spend(self) -> bool:
        return self.can_afford or (not self.can_level_up and any(pool.left > 0 for pool in self.pools))


async def hints(sheets: Mapping[int, Sheet], amounts: Mapping[int, int]) -> dict[int, Hint]:
    """By character id. Each sheet has already gained or lost its amount of XP."""
    found = {character_id: Hint() for character_id in sheets}
    async for _ in paced(_fill_in(found, sheets, amounts)):
        pass
    return found


def _fill_in(
    found: Mapping[int, Hint], sheets: Mapping[int, Sheet], amounts: Mapping[int, int]
) -> Iterator[None]:
    """Yields after each piece of work, so that the caller can rest."""
    for character_id, original in sheets.items():
        sheet = replace(original)  # a sheet keeps what it works out, so use a copy that is soon dropped
        hint, xp = found[character_id], amounts[character_id]
        if sheet.made_under.reads_xp_earned or sheet.current.reads_xp_earned:
            before = sheet.with_progress(replace(sheet.progress, earned=sheet.progress.earned - xp))
            hint.changes = levels.changes_from_xp(before, sheet)
            hint.features = levels.features_gained(before, sheet) if xp > 0 else []
            hint.pools = [now for key, now in sheet.pools.items() if now != before.pools.get(key)]
            hint.emptied = knockouts.emptied(before, sheet)
            if hint.emptied:  # the warning stands for whatever follows from being down
                told = [LEVEL, *(counter.key for counter in hint.emptied)]
                hint.changes = [change for change in hint.changes if change.key in told]
            yield
            if xp > 0:
                yield from _note_decisions(hint, before, sheet)
        if xp < 0:
            continue
        if hint.changes or xp == 0:  # a level or a milestone
            hint.can_swap = bool(open_swaps(sheet))
        for can_afford in _verdicts(sheet, len(sheets)):
            yield
            if can_afford:
                hint.can_afford = True
                break


def _note_decisions(hint: Hint, before: Sheet, sheet: Sheet) -> Iterator[None]:
    """An award that brings nothing new is no reminder of what an earlier one left open."""
    decisions = further.level_decisions(sheet)
    yield
    if hint.changes or hint.pools or (decisions and decisions != further.level_decisions(before)):
        hint.to_decide = [decision.step.name for decision in decisions]
        hint.can_level_up = bool(decisions or further.level_pools(sheet))
        yield
    if hint.changes:
        hint.on_request = [step.name for step in further.level_requests(sheet)]


def _verdicts(sheet: Sheet, recipients: int) -> Iterator[bool]:
    """For one upgrade at a time, whether the XP in hand can buy it."""
    offers_left = max(_OFFERS_JUDGED // recipients, 1)
    for key in shop.for_sale(sheet)[: max(_PRICES_READ // recipients, 1)]:
        price = None if shop.is_paid_from_a_pool(sheet, key) else shop.price_of(sheet, key)
        if not price or price > sheet.progress.xp:
            yield False
            continue
        yield shop.offer(sheet, key).is_open
        offers_left -= 1
        if offers_left == 0:
            return
