"""Which swaps are open to a character. A level, a milestone or a rest opens them, and using one closes it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core_rules.character.ledger import Kind, LedgerEntry, Progress, plus, with_total
from core_rules.engine.game import Game
from core_rules.play.levels import level_from_xp
from core_rules.play.sheet import Sheet
from core_rules.schema.swaps import AT_A_LEVEL, AT_A_MILESTONE, Swap


def open_swaps(sheet: Sheet) -> list[Swap]:
    swaps = [swap for swap in sheet.current.definition.swaps if sheet.progress.swaps.get(swap.id)]
    swaps = [swap for swap in swaps if _has_anything_to_swap(sheet.made_under, swap)]
    return [swap for swap in swaps if sheet.by_current_rules.as_issued.holds(swap.when)]


def _has_anything_to_swap(game: Game, swap: Swap) -> bool:
    """A character's own version may be older than the steps that a swap is for."""
    if any(each in game.steps_by_id for each in swap.stats):
        return True
    return any(game.step_for(key) for key in game.expand(swap.stats))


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


def following(entry: LedgerEntry, before: Sheet, progress: Progress) -> Progress:
    """The totals after a ledger entry that is no undo, with the swaps that it opens or uses."""
    if used := _swap_used_by(entry):
        return replace(progress, swaps=plus(progress.swaps, used, -1))
    for occasion, times in _occasions(entry, before, before.progress.earned, progress.earned).items():
        progress = opened_at(occasion, before.current, progress, times)
    return progress


def without(
    undone: LedgerEntry, standing: Sequence[LedgerEntry], before: Sheet, progress: Progress
) -> Progress:
    """The totals after an undo, with the swaps that the standing entries, newest first, leave open."""
    used, left = _swap_used_by(undone), progress.swaps
    occasions = _occasions(undone, before, progress.earned, before.progress.earned)
    for swap in before.current.definition.swaps:
        if swap.id != used and not occasions.keys() & set(swap.at):
            continue
        if set(swap.at) <= {AT_A_LEVEL, AT_A_MILESTONE}:
            left = with_total(left, swap.id, _left_by(standing, swap, before, progress.earned))
        elif swap.id == used:  # rests are not in the ledger, so this cannot be counted again
            left = plus(left, swap.id, 1)
        else:
            left = with_total(left, swap.id, 0)
    return replace(progress, swaps=left)


def _left_by(standing: Sequence[LedgerEntry], swap: Swap, sheet: Sheet, earned: int) -> int:
    """What the latest occasion for a swap opened, less what has been used since."""
    used = 0
    for entry in standing:
        used += _swap_used_by(entry) == swap.id
        earlier = earned - entry.earned
        occasions = _occasions(entry, sheet, earlier, earned)
        for occasion in (AT_A_LEVEL, AT_A_MILESTONE):
            if occasion in occasions and occasion in swap.at:
                return max(swap.times * occasions[occasion] - used, 0)
        earned = earlier
    return 0


def _occasions(entry: LedgerEntry, sheet: Sheet, earned_before: int, earned_after: int) -> dict[str, int]:
    """How many milestones and levels an entry is. Losing a level counts as 0 of them, which closes a swap."""
    found = {AT_A_MILESTONE: 1} if entry.kind is Kind.MILESTONE else {}
    has_swap_at_level = any(AT_A_LEVEL in swap.at for swap in sheet.current.definition.swaps)
    if has_swap_at_level and sheet.made_under.level and entry.earned and entry.kind is not Kind.CREATION:
        gained = level_from_xp(sheet, earned_after) - level_from_xp(sheet, earned_before)
        if gained:
            found[AT_A_LEVEL] = max(gained, 0)
    return found


def _swap_used_by(entry: LedgerEntry) -> str:
    return entry.decided.swap if entry.decided else ""
