"""The counters that come with an item, such as a wand's charges, and how they follow it to a new holder."""

from dataclasses import replace

from core_rules.character.belongings import Item
from core_rules.engine.counters import CounterState
from core_rules.play.counter_changes import AskedChange, moves_for
from core_rules.play.counters import Move, MoveKind
from core_rules.play.sheet import Sheet


def of(sheet: Sheet, item: Item) -> list[CounterState]:
    """The counters that the character has only for carrying such items. Several of one kind share them."""
    others = [each for each in sheet.belongings if each.entry != item.entry]
    if not item.entry or len(others) == len(sheet.belongings):
        return []
    had_anyway = {counter.key for counter in _with_items(sheet, others).counters}
    return [counter for counter in _in_use(sheet, item).counters if counter.key not in had_anyway]


def arriving(brought: list[CounterState], before: Sheet, after: Sheet, item: Item) -> list[Move]:
    """For whoever gets the item. If they had one, the more spent count stands, so none is refilled."""
    totals = {counter.key: counter.current for counter in brought}
    had = {counter.key for counter in of(before, item)}
    moves = []
    for counter in of(after, item):
        total = totals.get(counter.key, counter.current)
        if counter.key in had:
            total = (max if counter.fills else min)(total, counter.current)
        moves += moves_for(AskedChange(MoveKind.SETTING, total), counter, ())
    return moves


def leaving(brought: list[CounterState], after: Sheet, item: Item) -> list[Move]:
    """For whoever parts with their last one, so that the next that they find is fresh."""
    moves = []
    for counter in brought if not of(after, item) else ():
        moves += moves_for(AskedChange(MoveKind.SETTING, counter.start), counter, ())
    return moves


def _with_items(sheet: Sheet, items: list[Item]) -> Sheet:
    inventory = replace(sheet.inventory, items=tuple(items))
    return sheet.with_progress(replace(sheet.progress, inventory=inventory))


def _in_use(sheet: Sheet, item: Item) -> Sheet:
    """The sheet with all of that kind equipped, since only then may it have their counters."""
    items = [replace(each, equipped=True) if each.entry == item.entry else each for each in sheet.belongings]
    return _with_items(sheet, items)
