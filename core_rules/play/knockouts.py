"""What a change to a sheet, other than damage, does to its counters."""

from core_rules.engine.counters import CounterState
from core_rules.engine.problems import Code, Problem
from core_rules.play.sheet import Sheet


def emptied(before: Sheet, after: Sheet) -> list[CounterState]:
    """The counters that the change would bring to 0, put down or lift from down, as they would then stand."""
    found = []
    for old, new in _pairs(before, after):
        ran_out = not new.fills and old.current > 0 and new.current <= 0
        if ran_out or new.down != old.down:
            found.append(new)
    return found


def warning(who: str, counter: CounterState) -> Problem:
    """About one of the counters that `emptied` gives."""
    code = Code.EMPTIES
    if counter.down:
        code = Code.PUTS_DOWN
    elif counter.current > 0:
        code = Code.LIFTS
    return Problem.of(code, counter.key, who=who, counter=counter.name, value=counter.text).as_warning()


def negative_maximum_reason(before: Sheet, after: Sheet) -> Problem | None:
    """Why the change cannot be made, if it pushes a maximum below 0. Raising one towards 0 is allowed."""
    for old, new in _pairs(before, after):
        if new.below_zero > old.below_zero:
            return Problem.of(Code.NEGATIVE_MAXIMUM, new.key, name=new.name, maximum=-new.below_zero)
    return None


def _pairs(before: Sheet, after: Sheet) -> list[tuple[CounterState, CounterState]]:
    """Each counter that both sheets have."""
    earlier = {counter.key: counter for counter in before.counters}
    return [(earlier[counter.key], counter) for counter in after.counters if counter.key in earlier]
