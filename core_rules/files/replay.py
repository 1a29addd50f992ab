"""Adding up a file's ledger, and finding the entries that the bot could never have written."""

from dataclasses import dataclass, replace

from core_rules import limits
from core_rules.model.ledger import Entry, Kind, Progress

# For each kind of entry: the signs that its XP may have, and whether it names a stat.
_SHAPES = {
    Kind.CREATION: ((-1, 0, 1), False),
    Kind.AWARD: ((1,), False),
    Kind.TAKE: ((-1,), False),
    Kind.SPEND: ((-1,), False),
    Kind.PURCHASE: ((-1, 0), True),
    Kind.ADJUSTMENT: ((0,), True),
}


@dataclass(frozen=True)
class Replayed:
    entries: list[Entry]
    """The sound entries, with their balances."""
    progress: Progress
    problems: list[str]


def replay(entries: list[Entry]) -> Replayed:
    """The totals that a ledger comes to. This holds under any game."""
    progress, problems, credited = Progress(), [], 0
    standing: dict[int | None, Entry] = {}
    sound: list[Entry] = []
    for entry in entries:
        undone = standing.pop(entry.reverses, None)
        if mistake := _mistake(entry, undone):
            problems.append(f"ledger.#{entry.id}: {mistake}.")
            continue
        progress = progress.after(entry, undone)
        if entry.xp and not (0 <= progress.xp <= limits.XP and abs(progress.earned) <= limits.XP * 1000):
            problems.append(f"ledger.#{entry.id}: this takes the balance to {progress.xp:,} XP.")
        if entry.kind is Kind.CREATION:
            credited += entry.xp
            # Rebuilding pays what creation still owes, so a debt here would turn into XP later.
            if credited < 0:
                problems.append(f"ledger.#{entry.id}: creation cannot take back more XP than it gave.")
        if len(progress.bought) + len(progress.adjusted) > limits.STATS * 6:
            return Replayed(sound, progress, ["ledger: it names more stats than any game has."])
        if entry.kind not in (Kind.UNDO, Kind.CREATION):
            standing[entry.id] = entry
        sound.append(replace(entry, balance=progress.xp))
    return Replayed(sound, progress, problems)


def _mistake(entry: Entry, undone: Entry | None) -> str | None:
    if entry.kind is Kind.UNDO:
        return _mistake_in_undo(entry, undone)
    signs, has_stat = _SHAPES[entry.kind]
    if entry.reverses is not None:
        return "only an undo can reverse an entry"
    if _sign(entry.xp) not in signs:
        return f"an entry of kind {entry.kind} cannot change XP by {entry.xp:,}"
    if has_stat and (entry.stat is None or entry.points == 0):
        return f"an entry of kind {entry.kind} needs a stat and points"
    if not has_stat and (entry.stat is not None or entry.points != 0):
        return f"an entry of kind {entry.kind} takes no stat or points"
    if entry.kind is Kind.PURCHASE and entry.points < 0:
        return "a purchase cannot lower a stat"
    return None


def _mistake_in_undo(entry: Entry, undone: Entry | None) -> str | None:
    if undone is None:
        return "an undo must name an earlier entry that still stands, in reverses"
    if (entry.xp, entry.stat, entry.points) != (-undone.xp, undone.stat, -undone.points):
        return f"it does not give back exactly what entry {undone.id} changed"
    return None


def _sign(number: int) -> int:
    return min(max(number, -1), 1)
