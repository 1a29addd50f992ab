"""What a change to a sheet, other than damage, does to its counters."""

from core_rules.play.sheet import Gauge, Sheet


def emptied(before: Sheet, after: Sheet) -> list[Gauge]:
    """The counters that the change would bring to 0, as they would then stand."""
    above_zero = {gauge.key for gauge in before.gauges if gauge.current > 0}
    return [gauge for gauge in after.gauges if gauge.current == 0 and gauge.key in above_zero]


def negative_maximum_reason(before: Sheet, after: Sheet) -> str | None:
    """Why the change cannot be made, if it pushes a maximum below 0. Raising one towards 0 is allowed."""
    for gauge in after.gauges:
        maximum = after.values[gauge.key]
        if maximum < 0 and maximum < before.values[gauge.key]:
            return f"That would make {gauge.name} {maximum:,}, but a maximum cannot be negative."
    return None
