"""Which swaps are open to a character. A level, a milestone or a rest opens them, and using one closes it."""

from collections.abc import Mapping
from dataclasses import replace

from core_rules.character.ledger import Kind, LedgerEntry, Progress, with_total
from core_rules.engine.game import Game
from core_rules.play.levels import level_from_xp
from core_rules.play.sheet import Sheet
from core_rules.schema.swaps import AT_A_LEVEL, AT_A_MILESTONE, Swap


def open_swaps(sheet: Sheet) -> list[Swap]:
    swaps = [swap for swap in sheet.current.definition.swaps if sheet.progress.swaps.get(swap.id)]
    return [swap for swap in swaps if sheet.by_current_rules.as_issued.holds(swap.when)]


def opened_at(occasion: str, game: Game, progress: Progress, occasions: int = 1) -> Progress:
    """With the swaps of a level, a milestone or a rest open, in place of what was left of them."""
    swaps = progress.swaps
    for swap in game.definition.swaps:
        if occasion in swap.at:
            swaps = with_total(swaps, swap.id, swap.times * occasions)
    return replace(progress, swaps=swaps)


def without_opened(earlier: Mapping[str, int], progress: Progress) -> Progress:
    """For undoing a rest: with no more open of each of these swaps than there was before it."""
    swaps = progress.swaps
    for key, most in earlier.items():
        swaps = with_total(swaps, key, min(swaps.get(key, 0), most))
    return replace(progress, swaps=swaps)


def following(entry: LedgerEntry, undone: LedgerEntry | None, before: Sheet, progress: Progress) -> Progress:
    """The totals after a ledger entry, with the swaps that it opens, uses or closes."""
    game, decided = before.current, (undone or entry).decided
    if decided and decided.swap:
        left = progress.swaps.get(decided.swap, 0) + (1 if undone else -1)
        return replace(progress, swaps=with_total(progress.swaps, decided.swap, left))
    if (undone or entry).kind is Kind.MILESTONE:
        progress = opened_at(AT_A_MILESTONE, game, progress, 0 if undone else 1)
    has_swap_at_level = any(AT_A_LEVEL in swap.at for swap in game.definition.swaps)
    if has_swap_at_level and before.made_under.level and entry.kind is not Kind.CREATION:
        gained = level_from_xp(before, progress.earned) - level_from_xp(before, before.progress.earned)
        if gained:
            progress = opened_at(AT_A_LEVEL, game, progress, max(gained, 0))
    return progress
