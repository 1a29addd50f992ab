"""The number that a stat of a point buy or a list is, and where it starts."""

from core_rules.engine.numbers import Number, Role
from core_rules.engine.steps.terms import StatTerms
from core_rules.schema.stats import StatsDefinition


def stat_number(step: StatsDefinition, place: str, key: str, name: str, terms: StatTerms) -> Number:
    is_entry = step.kind == "list"
    lowest = ((terms.base or 0) if terms.min is None else terms.min, 0 if is_entry else step.floor)
    highest = (terms.max, terms.max_total, terms.ceiling)
    return Number(
        key,
        name,
        Role.SCORE,
        step.id,
        place,
        base=terms.base or 0,
        start=_start(step, terms),
        lowest=tuple(each for each in lowest if each is not None),
        highest=tuple(each for each in highest if each is not None),
        subject=key,
        links=(terms.linked,) if terms.linked else (),
        tags=frozenset(terms.tags),
        pools=terms.pools,
        requires=terms.requires,
        is_entry=is_entry,
        is_gear=step.gear,
        may_be_left_out=is_entry and not (terms.base or terms.min is not None or terms.costs.get(0)),
    )


def _start(step: StatsDefinition, terms: StatTerms) -> int | str | None:
    """Where a stat stands until the player sets it, if not at its base."""
    start = step.start
    if step.kind == "list":
        return None
    if start is None:
        return terms.min if terms.base is None else None
    if isinstance(terms.min, int) and isinstance(terms.max, int):
        return min(max(start, terms.min), terms.max)
    return start


def fixed_start(step: StatsDefinition, terms: StatTerms) -> int | None:
    """What counts as set for a stat that is left out, or None where a formula decides."""
    start, base = _start(step, terms), terms.base or 0
    if start is None:
        return 0
    if isinstance(start, int) and isinstance(base, int):
        return start - base
    return None
