"""What a change to a sheet, other than damage, does to its counters."""

from core_rules.engine.counters import CounterState
from core_rules.play.sheet import Sheet


def emptied(before: Sheet, after: Sheet) -> list[CounterState]:
    """The counters that the change would bring to 0, put down or lift from down, as they would then stand."""
    found = []
    for old, new in _pairs(before, after):
        ran_out = not new.fills and old.current > 0 and new.current == 0
        if ran_out or new.down != old.down:
            found.append(new)
    return found


def negative_maximum_reason(before: Sheet, after: Sheet) -> str | None:
    """Why the change cannot be made, if it pushes a maximum below 0. Raising one towards 0 is allowed."""
    for old, new in _pairs(before, after):
        if new.below_zero > old.below_zero:
            return f"That would make {new.name} {-new.below_zero:,}, but a maximum cannot be negative."
    return None


def _pairs(before: Sheet, after: Sheet) -> list[tuple[CounterState, CounterState]]:
    """Each counter that both sheets have."""
    earlier = {gauge.key: gauge for gauge in before.gauges}
    return [(earlier[gauge.key], gauge) for gauge in after.gauges if gauge.key in earlier]
