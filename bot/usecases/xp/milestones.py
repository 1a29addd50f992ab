"""Levels that a GM gives outright. Each comes with the XP to match, so that later awards still add up."""

from dataclasses import dataclass

from bot.records.stored import Character
from core_rules.errors import Refusal
from core_rules.play import levels
from core_rules.play.sheet import Sheet
from core_rules.schema.swaps import AT_A_MILESTONE


@dataclass(frozen=True)
class Gain:
    """What a milestone gives one character."""

    xp: int | None = 0
    """None if the game lacks the level that was asked for."""
    passed_over: str = ""
    """Why it gives nothing."""


def gain(sheet: Sheet, level: int | None) -> Gain:
    """With no level given, a milestone brings the next."""
    now = levels.level_of(sheet)
    if now is None:
        has_swap = any(AT_A_MILESTONE in swap.at for swap in sheet.current.definition.swaps)
        return Gain() if has_swap and level is None else Gain(passed_over="without a level")
    if level is None:
        xp = levels.xp_to_reach(sheet, now + 1)
        return Gain(passed_over="at the highest level") if xp is None else Gain(xp)
    if level <= now:
        return Gain(passed_over=f"already at level {now}")
    return Gain(levels.xp_to_reach(sheet, level))


def no_such_level(character: Character, sheet: Sheet, level: int | None) -> Refusal:
    return Refusal(f"{sheet.made_under.name} has no level {level:,} for {character.name} to reach.")
