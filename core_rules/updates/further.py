"""What an update could add to a character."""

from itertools import takewhile

from core_rules.character.ledger import Progress
from core_rules.creation.decisions import (
    Decision,
    before_levels,
    brought_by_levels,
    open_decisions,
    steps_on_request,
    without_levels,
)
from core_rules.creation.judging import assess
from core_rules.engine.sharing import Balance
from core_rules.engine.steps.step import Step
from core_rules.play.sheet import Sheet
from core_rules.schema.extras import LEVEL
from core_rules.updates.scope import UpdateScope


def declined_steps(sheet: Sheet) -> list[Step]:
    """The optional steps that came before any other, such as an archetype. The player turned those down."""
    at_creation = assess(sheet.made_under, sheet.build, Progress()).evaluation
    unused = takewhile(lambda step: not sheet.evaluation.in_use(step.id), sheet.made_under.steps)
    return [step for step in unused if at_creation.applies(step.id)]


def decisions_to_offer(sheet: Sheet) -> list[Decision]:
    """The open decisions under the current version, but for the steps that were turned down."""
    declined = [step.id for step in declined_steps(sheet) if step.optional]
    decisions = open_decisions(UpdateScope(sheet.creation, sheet.current).at_start)
    return [decision for decision in decisions if decision.step.id not in declined]


def level_decisions(sheet: Sheet) -> list[Decision]:
    """The open decisions that came with a level."""
    if not (sheet.current.steps_that_follow_play and _may_have_levelled(sheet)):
        return []
    return brought_by_levels(UpdateScope(sheet.creation, sheet.current).at_start)


def level_requests(sheet: Sheet) -> list[Step]:
    """The steps on request that came with a level."""
    if not (any(step.on_request for step in sheet.current.steps) and _may_have_levelled(sheet)):
        return []
    now = UpdateScope(sheet.creation, sheet.current).at_start
    at_first = steps_on_request(without_levels(now))
    return [step for step in steps_on_request(now) if step not in at_first]


def level_pools(sheet: Sheet) -> list[Balance]:
    """The pools that the shop takes, that levels have added to, and that have points left."""
    in_the_shop = sheet.current.pools_in_the_shop
    if not (in_the_shop and _may_have_levelled(sheet)):
        return []
    unspent = [each for key, each in sheet.pools.items() if each.left > 0 and key in in_the_shop]
    if not unspent:
        return []
    sizes = sheet.by_current_rules.values
    first_sizes = sheet.with_progress(before_levels(sheet.current, sheet.progress)).pool_sizes(in_the_shop)
    return [each for each in unspent if sizes[each.pool.id] > first_sizes.get(each.pool.id, 0)]


def _may_have_levelled(sheet: Sheet) -> bool:
    progress = sheet.progress
    by_xp = progress.earned > 0 and sheet.current.reads_xp_earned
    return by_xp or LEVEL in progress.bought or LEVEL in progress.adjusted


def is_behind(sheet: Sheet) -> bool:
    """Whether the game has changed in a way that needs an update. New prices and checks apply without one."""
    if sheet.made_under == sheet.current:
        return False
    old, new = sheet.made_under.definition, sheet.current.definition
    if len(old.items) != len(new.items):
        return True
    for was, now in zip(old.items, new.items, strict=True):
        if was.model_copy(update={"price": now.price}) != now:
            return True
    return any(
        getattr(old, part) != getattr(new, part)
        for part in ("steps", "pools", "tables", "derived", "counters", "features", "conditions", "slots")
    )
