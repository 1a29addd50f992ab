"""Putting an own thing on a sheet, and taking it off."""

from dataclasses import replace

from core_rules import limits
from core_rules.character.ledger import Progress
from core_rules.character.own_things import OwnCounter, OwnThing
from core_rules.engine.counters import Tally
from core_rules.errors import Refusal
from core_rules.play.own_things.boxes import KINDS
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key
from core_rules.text.phrases import listed


def with_thing(sheet: Sheet, thing: OwnThing) -> Sheet:
    """The sheet with a new thing, or with this in place of the one of its id."""
    own, kind = sheet.progress.own_things, KINDS[type(thing)]
    names = [each.name for each in own if type(each) is type(thing) and each.id != thing.id]
    if len(names) >= limits.OWN_THINGS:
        raise Refusal(
            f"A character can have {limits.OWN_THINGS} of their own of each kind. Remove one first."
        )
    if isinstance(thing, OwnCounter):
        names += [counter.name for counter in sheet.counters if counter.key != thing.id]
    is_newly_named = not any((each.id, each.name) == (thing.id, thing.name) for each in own)
    if is_newly_named and name_key(thing.name) in map(name_key, names):
        raise Refusal(f"The name {thing.name} is taken by another {kind} on this sheet. Give this another.")
    changed = sheet.with_progress(replace(sheet.progress, own_things=own.with_thing(thing)))
    return _with_standing_kept(sheet, changed, thing.id)


def without_thing(sheet: Sheet, thing: OwnThing) -> Sheet:
    own = sheet.progress.own_things
    users = [action.name for action in own.actions if action.paid_with == thing.id]
    users += [bonus.name for bonus in own.bonuses if thing.id in bonus.rolls]
    if users:
        raise Refusal(f"{thing.name} is needed by {listed(users)}. Change or remove that first.")
    return sheet.with_progress(
        replace(_without_tally(sheet.progress, thing.id), own_things=own.without(thing.id))
    )


def _with_standing_kept(before: Sheet, after: Sheet, key: str) -> Sheet:
    """A counter that is now kept another way, as when it loses its maximum, stays at the number it showed."""
    old, new = (next((each for each in sheet.counters if each.key == key), None) for sheet in (before, after))
    if not (old and new) or (old.definition.start, old.fills) == (new.definition.start, new.fills):
        return after
    value = min(old.current, new.ceiling)
    if old.fills != new.fills and old.maximum is not None and new.maximum is not None:
        value = max(new.maximum - value, 0)  # two left of five are three marked
    tally = Tally.of(value, new.ceiling, new.definition.starts_full)
    return after.with_progress(tally.saved_in(after.progress, key, new.fills))


def _without_tally(progress: Progress, key: str) -> Progress:
    damage = {each: taken for each, taken in progress.damage.items() if each != key}
    counters = {each: value for each, value in progress.counters.items() if each != key}
    return replace(progress, damage=damage, counters=counters)
