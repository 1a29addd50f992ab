"""Levels that a GM gives outright. Each comes with the XP to match, so that later awards still add up."""

from bot.records.stored import Character
from core_rules.errors import Refusal
from core_rules.play import levels
from core_rules.play.sheet import Sheet
from core_rules.schema.swaps import AT_A_MILESTONE

# Each takes an evaluation inside the transaction.
MOST_CHARACTERS = 25


def why_passed_over(sheet: Sheet, level: int | None) -> str | None:
    """Why a milestone would give a character nothing. With no level given, it brings the next."""
    now = levels.level_of(sheet)
    if now is None:
        has_swap = any(AT_A_MILESTONE in swap.at for swap in sheet.current.definition.swaps)
        return None if has_swap and level is None else "without a level"
    if level is not None and level <= now:
        return f"already at level {now}"
    if level is None and levels.xp_to_reach(sheet, now + 1) is None:
        return "at the highest level"
    return None


def xp_for(character: Character, sheet: Sheet, level: int | None) -> int:
    """The change of XP that takes a character to a level, or else to the next. Without a level it is 0."""
    now = levels.level_of(sheet)
    if now is None:
        return 0
    wanted = now + 1 if level is None else level
    xp = levels.xp_to_reach(sheet, wanted)
    if xp is None:
        raise Refusal(f"{sheet.made_under.name} has no level {wanted:,} for {character.name} to reach.")
    return xp
