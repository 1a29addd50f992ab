"""Adding up a file's ledger, and finding the entries that the bot could never have written."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core_rules import limits
from core_rules.character.build import own_key, step_of_own_key
from core_rules.character.decided import Decided
from core_rules.character.ledger import Kind, LedgerEntry, Progress

# For each kind of entry: the signs that its XP may have, and whether it names a stat.
_SHAPES = {
    Kind.CREATION: ((-1, 0, 1), False),
    Kind.AWARD: ((1,), False),
    Kind.TAKE: ((-1,), False),
    Kind.MILESTONE: ((0, 1), False),
    Kind.SPEND: ((-1,), False),
    Kind.PURCHASE: ((-1, 0), True),
    Kind.ADJUSTMENT: ((0,), True),
    Kind.SWAP: ((0,), True),
    Kind.DECISION: ((0,), False),
}

_MADE_TOGETHER = ((Kind.PURCHASE, Kind.PURCHASE), (Kind.DECISION, Kind.SWAP))
"""The kinds of an action's first entry and of a later one, where a file keeps them together."""


@dataclass(frozen=True)
class Replayed:
    entries: list[LedgerEntry]
    """The sound entries, with their balances."""
    progress: Progress
    problems: list[str]


def replay(entries: list[LedgerEntry]) -> Replayed:
    """The totals that a ledger comes to. This holds under any game."""
    progress, problems, credited = Progress(), [], 0
    standing: dict[int | None, LedgerEntry] = {}
    sound: list[LedgerEntry] = []
    for entry in entries:
        undone = standing.pop(entry.reverses, None)
        if mistake := _mistake(entry, undone):
            problems.append(f"ledger.#{entry.id}: {mistake}.")
            continue
        entry = _with_its_words(entry, undone, progress)
        progress = progress.after(entry, undone)
        if entry.xp and not (0 <= progress.xp <= limits.XP and abs(progress.earned) <= limits.XP * 1000):
            problems.append(f"ledger.#{entry.id}: this takes the balance to {progress.xp:,} XP.")
        if entry.kind is Kind.CREATION:
            credited += entry.xp
            # Rebuilding pays what creation still owes, so a debt here would turn into XP later.
            if credited < 0:
                problems.append(f"ledger.#{entry.id}: creation cannot take back more XP than it gave.")
        if excess := _excess(progress):
            return Replayed(sound, progress, [f"ledger: {excess}."])
        if entry.kind not in (Kind.UNDO, Kind.CREATION):
            standing[entry.id] = entry
        sound.append(replace(entry, balance=progress.xp))
    return Replayed(sound, progress, problems)


def basket_mistakes(entries: list[LedgerEntry], starts: Mapping[int, int]) -> list[str]:
    """`starts` gives the position of a basket's first purchase, by that of each later one."""
    mistakes = []
    for position, start in starts.items():
        if start < 1 or (entries[start - 1].kind, entries[position - 1].kind) not in _MADE_TOGETHER:
            mistakes.append(f"ledger.#{position}: with_previous joins a purchase to a purchase before it.")
        elif position - start == limits.BASKET:
            mistakes.append(f"ledger.#{position}: a basket holds at most {limits.BASKET} purchases.")
    return mistakes


def _with_its_words(entry: LedgerEntry, undone: LedgerEntry | None, progress: Progress) -> LedgerEntry:
    """A file need give the words of an entry written in play only once. The bot keeps them on each line."""
    if entry.written is not None or step_of_own_key(entry.stat or "") is None:
        return entry
    if undone is not None:
        return replace(entry, written=undone.written)
    return replace(entry, written=progress.written.get(str(entry.stat)))


def _excess(progress: Progress) -> str | None:
    """These leave room for what a character keeps of earlier versions of its game."""
    if len(progress.bought) + len(progress.adjusted) > limits.NUMBERS * 3:
        return "it names more stats than any game has"
    if len(progress.spent) > limits.POOLS * 3:
        return "it names more pools than any game has"
    if len(progress.written) > limits.OWN_ENTRIES * 2:
        return f"a character can have at most {limits.OWN_ENTRIES} entries of their own"
    return None


def _mistake(entry: LedgerEntry, undone: LedgerEntry | None) -> str | None:
    if entry.written and entry.stat != own_key(step_of_own_key(entry.stat or "") or "", entry.written.name):
        return "with written, stat must be the step that the entry is written in, or step/name"
    for each in entry.decided.scores if entry.decided else ():
        if each.removed and each.stat != own_key(step_of_own_key(each.stat) or "", each.removed.name):
            return "with removed, stat must be the entry's step, a slash and its name"
    if (entry.kind is Kind.DECISION) != (entry.decided not in (None, Decided())):
        return "an entry of kind decision lists its answers in decided, and no other kind does"
    if entry.kind is Kind.UNDO:
        return _mistake_in_undo(entry, undone)
    signs, has_stat = _SHAPES[entry.kind]
    if entry.reverses is not None:
        return "only an undo can reverse an entry"
    if _sign(entry.xp) not in signs and not (entry.kind is Kind.SPEND and entry.pool_points):
        return f"an entry of kind {entry.kind} cannot change XP by {entry.xp:,}"
    if has_stat and (entry.stat is None or entry.points == 0):
        return f"an entry of kind {entry.kind} needs a stat and points"
    if not has_stat and (entry.stat is not None or entry.points != 0):
        return f"an entry of kind {entry.kind} takes no stat or points"
    return _mistake_in_payment(entry)


def _mistake_in_payment(entry: LedgerEntry) -> str | None:
    if entry.pool is None:
        return "pool_points needs a pool" if entry.pool_points else None
    if entry.kind not in (Kind.PURCHASE, Kind.SPEND):
        return "only a purchase or a spend is paid from a pool"
    if entry.xp:
        return f"a {entry.kind} is paid in XP or from a pool, not both"
    if entry.pool_points < 0:
        return "pool_points is what was paid, so it cannot be negative"
    return None


def _mistake_in_undo(entry: LedgerEntry, undone: LedgerEntry | None) -> str | None:
    if undone is None:
        return "an undo must name an earlier entry that still stands, in reverses"
    if _changes(entry) != _changes(undone.reversal("")):
        return f"it does not give back exactly what entry {undone.id} changed"
    return None


def _changes(entry: LedgerEntry) -> tuple[object, ...]:
    return entry.xp, entry.stat, entry.points, entry.pool, entry.pool_points


def _sign(number: int) -> int:
    return min(max(number, -1), 1)
