"""A character's level: the XP that another would take, and what one has changed."""

from core_rules.engine.levels import least_xp, level_by_xp_alone, reads_only_xp
from core_rules.engine.numbers import Role
from core_rules.play import effects
from core_rules.play.effects import Change
from core_rules.play.sheet import Sheet
from core_rules.schema.extras import LEVEL


def level_of(sheet: Sheet) -> int | None:
    """None if the character has no level that follows from XP."""
    return sheet.evaluation.as_issued.value(LEVEL) if sheet.made_under.level else None


def level_from_xp(sheet: Sheet, earned: int) -> int:
    """What the level's formula gives the character for this much XP. It seldom takes an evaluation."""
    plan = sheet.made_under.plan
    if reads_only_xp(plan):
        return level_by_xp_alone(plan, earned)
    return sheet.evaluation.as_issued.amount(str(plan.numbers[LEVEL].base), xp_earned=earned)


def xp_to_reach(sheet: Sheet, level: int) -> int | None:
    """The change of XP that puts a character at the start of a level. None if there is no such level."""
    derived, evaluation, earned = sheet.made_under.level, sheet.evaluation.as_issued, sheet.progress.earned
    if derived is None or derived.within_range(level) != level:
        return None
    # What options, purchases and adjustments add to the level comes on top of what XP gives.
    added = evaluation.values[LEVEL] + evaluation.cut_off.get(LEVEL, 0) - level_from_xp(sheet, earned)
    needed = least_xp(lambda xp: derived.within_range(level_from_xp(sheet, xp) + added), level)
    if needed is None or (needed > earned) != (level > evaluation.values[LEVEL]):
        return None
    return needed - earned


def changes_from_xp(before: Sheet, after: Sheet) -> list[Change]:
    """The derived stats and maximums that differ, the level first. Those beside each stat are left out."""
    derived_ids = {derived.id for derived in after.made_under.definition.derived}
    found = {change.key: change for change in effects.changes(before, after) if change.key in derived_ids}
    features = features_gained(before, after)
    maximums = {counter.key: counter.maximum for counter in before.counters}
    for counter in after.counters:
        was, now = maximums.get(counter.key) or 0, counter.maximum or 0
        if was != now and counter.key not in found and counter.definition.max not in found:
            found[counter.key] = Change(counter.key, counter.name, f"{was:,}", f"{now:,}")
    level = found.pop(LEVEL, None)
    if level is None:
        return list(found.values())
    news = [level]
    for change in found.values():
        # These would only repeat the level, as Hit Dice do, or come with a feature that is named anyway.
        is_of_a_feature = change.name in features or (change.was is None and features)
        if not is_of_a_feature and not _counts_levels(after, change, level):
            news.append(change)
    return news


def _counts_levels(sheet: Sheet, change: Change, level: Change) -> bool:
    is_a_counter = any(each.key == change.key and not each.definition.damage for each in sheet.counters)
    return is_a_counter and (change.was, change.now) == (level.was, level.now)


def features_named_by_entries(sheet: Sheet) -> set[str]:
    """The keys of those that a list need not repeat, as "Flail (Sap)" gives Sap and says so."""
    features = {
        each.number.key: each.number.name for each in sheet.things if each.number.role is Role.FEATURE
    }
    named = set()
    for giver in (each.number for each in sheet.things if each.number.step_id):
        for key in features.keys() & giver.gives.keys():
            if giver.name.endswith(f"({features[key]})"):
                named.add(key)
    return named


def features_gained(before: Sheet, after: Sheet) -> list[str]:
    """The names of the features that the character has only now, unless an entry names them."""
    had = {each.number.key for each in before.things}
    features = [each.number for each in after.things if each.number.role is Role.FEATURE]
    named = features_named_by_entries(after)
    return [feature.name for feature in features if feature.key not in had and feature.key not in named]
