"""Ledger entries as a file writes them."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from core_rules.character.build import OwnEntry, own_key
from core_rules.character.decided import Decided, SetScore
from core_rules.character.ledger import LedgerEntry
from core_rules.engine.game import Game
from core_rules.files.character_keys import CharacterFile
from core_rules.files.file_build import own_entry_document
from core_rules.files.spellings import Spellings


def read_entries(file: CharacterFile, game: Game) -> list[LedgerEntry]:
    """The ledger by the game's ids, with each entry's position as its id."""
    spellings = Spellings(game)
    key_of = cache(spellings.key_of)
    entries = []
    for position, line in enumerate(file.ledger, 1):
        fields = dict(line)
        del fields["with_previous"]
        fields["gm_for_self"] = fields.pop("own")
        if line.stat is not None:
            fields["stat"] = key_of(line.stat)
        if line.pool is not None:
            fields["pool"] = key_of(line.pool)
        if line.written is not None:
            fields["written"] = replace(spellings.own_entry(line.written), score=0)
            # The step alone is enough, since the name is given beside it.
            if line.stat and "/" not in line.stat:
                fields["stat"] = key_of(own_key(line.stat, line.written.name))
        if line.decided is not None:
            decided, scores = line.decided, []
            for each in decided.scores:
                removed = spellings.own_entry(each.removed) if each.removed else None
                scores.append(SetScore(key_of(each.stat), each.before, each.after, removed))
            swap = decided.swap or ""
            fields["decided"] = Decided(decided.choices, tuple(scores), decided.texts, decided.rolls, swap)
        entries.append(LedgerEntry(**fields, id=position))
    return entries


def basket_starts(file: CharacterFile) -> dict[int, int]:
    """For each purchase that is marked as bought with the one before, the position of its basket's first."""
    starts: dict[int, int] = {}
    for position, line in enumerate(file.ledger, 1):
        if line.with_previous:
            starts[position] = starts.get(position - 1, position - 1)
    return starts


def entry_document(
    entry: LedgerEntry, written: Mapping[str, OwnEntry], with_previous: bool = False
) -> dict[str, Any]:
    """`written` has the present words of the entries written in play, which their player may have changed."""
    fields = {
        "kind": entry.kind,
        "xp": entry.xp,
        "stat": entry.stat,
        "points": entry.points,
        "pool": entry.pool,
        "pool_points": entry.pool_points,
        "written": entry.written and own_entry_document(written.get(str(entry.stat), entry.written)),
        "decided": entry.decided and _decided_document(entry.decided),
        "with_previous": with_previous,
        "reason": entry.reason,
        "at": entry.at and entry.at.isoformat(),
        "by": entry.by,
        "by_id": entry.by_id and str(entry.by_id),  # as text, since JavaScript rounds large numbers
        "own": entry.gm_for_self,
        "for_player": entry.for_player,
        "reverses": entry.reverses,
    }
    return {key: value for key, value in fields.items() if value}


def _decided_document(decided: Decided) -> dict[str, Any]:
    scores = []
    for each in decided.scores:
        removed = {"removed": own_entry_document(each.removed)} if each.removed else {}
        scores.append({"stat": each.stat, "before": each.before, "after": each.after, **removed})
    return {key: part for key, part in (asdict(decided) | {"scores": scores}).items() if part}
