"""A swap that changes any number of a list's entries at once."""

from collections.abc import Collection

from core_rules import limits
from core_rules.character.decided import Decided, SetScore
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.play.swaps import Swapping, Trade, broken_by
from core_rules.schema.swaps import Swap
from core_rules.text.phrases import listed
from core_rules.wording.problems import refusal_of
from core_rules.wording.sheets import SWAPPED_ENTRY


def repicked(swapping: Swapping, swap: Swap, changed: Collection[str]) -> Trade:
    """Those of the changed entries that the character has are dropped, and the others are taken."""
    sheet = swapping.sheet
    if not changed:
        raise Refusal("Nothing has changed yet. Untick what you give up, and tick what you take.")
    build, scores = sheet.build, []
    dropped, taken = list[str](), list[str]()
    for key in changed:
        was = build.score_of(key)
        if sheet.evaluation.as_issued.chosen[key]:
            scores.append(SetScore(key, was, None, build.own_entry(key)))
            build = build.without_score(key)
            dropped.append(sheet.names[key])
        else:
            scores.append(SetScore(key, was, 1))
            build = build.with_scores({key: 1})
            taken.append(sheet.names[key])
    entry = LedgerEntry(
        Kind.DECISION, reason=_reason(dropped, taken), decided=Decided(scores=tuple(scores), swap=swap.id)
    )
    after = sheet.with_build(build).after(entry)
    if problems := broken_by(sheet, after, *changed):
        raise refusal_of(problems)
    return Trade([entry], build, after)


def _reason(dropped: list[str], taken: list[str]) -> str:
    """It names as many as the ledger has room for."""
    for most in range(max(len(dropped), len(taken)), 0, -1):
        first, second = (listed(names, most=most) if names else "nothing" for names in (dropped, taken))
        if len(reason := SWAPPED_ENTRY.format(first=first, second=second)) <= limits.REASON:
            break
    return reason
