"""Why an action in the ledger cannot be undone yet, and what to undo first."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple

from bot.application.request import Request
from bot.fairness.pacing import paced
from bot.records.stored import Character
from bot.storage.queries import ledger
from bot.usecases.xp.ledger_wording import answer_name, describe
from bot.usecases.xp.score_changes import refusal_reason
from core_rules import limits
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.play import effects, gear
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import SLASH, amount_of, listed
from core_rules.wording.problems import worded

# One character's part in an action: one entry, or a basket's.
Entries = list[LedgerEntry]

# Advice means reading a ledger, so it is given for the first few characters, from their newest entries.
_CHARACTERS_ADVISED = 10
_ENTRIES_SEARCHED = 300
# Advice takes several passes over a sheet, so a very large game gets it for fewer characters.
_WORK_ON_SHEETS_ADVISED = 50_000


class Finding(NamedTuple):
    """What stood in the way on one sheet, if anything did."""

    sheet: Sheet
    reason: str | None


Findings = Mapping[int, Finding]
"""By character id."""


async def find(sheets: Mapping[int, tuple[Sheet, Entries]]) -> Findings:
    """Judge each sheet outside any transaction, so that `check` is short however many an award reached."""
    found = {}
    async for character_id, (sheet, entries) in paced(sheets.items()):
        # A sheet keeps what it works out, so use a copy that is soon dropped.
        found[character_id] = Finding(sheet, _reason(replace(sheet), entries))
    return found


def check(request: Request, parts: Sequence[tuple[Character, Entries]], findings: Findings) -> None:
    """Refuse unless each character's entries can be reversed. A sheet that has changed is judged again."""
    problems: list[str] = []
    work_each = limits.WORK // min(len(parts), _CHARACTERS_ADVISED)
    for character, entries in parts:
        sheet, found = request.sheet(character), findings.get(character.id)
        reason = found.reason if found and found.sheet == sheet else _reason(sheet, entries)
        if reason is None:
            continue
        problem = f"{character.label}: {reason}"
        if len(problems) < min(_CHARACTERS_ADVISED, max(_WORK_ON_SHEETS_ADVISED // sheet.current.work, 1)):
            problem += _advice(request, character, sheet, entries, work_each)
        problems.append(problem)
    if problems:
        raise Refusal("Nothing was undone.", *problems)


def without(sheet: Sheet, entries: Iterable[LedgerEntry]) -> Sheet:
    """The sheet with these entries undone."""
    for entry in entries:
        sheet = sheet.after(entry.reversal(""), entry)
    return sheet


def returnable(sheet: Sheet, entries: Entries) -> Entries:
    """The entries of an action, less the purchases of gear that is gone. The newest are given back first."""
    if entries[0].kind is not Kind.PURCHASE or not gear.gone(sheet, without(sheet, entries)):
        return entries
    found: Entries = []
    for entry in reversed(entries):
        if not gear.gone(sheet, without(sheet, [entry, *found])):
            found.insert(0, entry)
    return found


def reads_xp_earned(sheet: Sheet) -> bool:
    """Whether an award can change the sheet, by the character's own version of the game or the server's."""
    return sheet.made_under.reads_xp_earned or sheet.current.reads_xp_earned


def _reason(sheet: Sheet, entries: Entries) -> str | None:
    if reason := _overdraft(sheet, entries) or _decided_anew(sheet, entries):
        return reason
    return _rule_broken(sheet, without(sheet, entries), entries)


def _decided_anew(sheet: Sheet, entries: Entries) -> str | None:
    """A later decision, a reopening or new rules may have replaced what a decision set."""
    if entries[0].decided and (keys := entries[0].decided.changed_in(sheet.build)):
        return f"Since then, {listed([answer_name(key, sheet) for key in keys], most=3)} changed."
    return None


def _shortfall(sheet: Sheet, entries: Entries) -> int:
    return sum(entry.xp for entry in entries) - sheet.progress.xp


def _overdraft(sheet: Sheet, entries: Entries) -> str | None:
    if (short := _shortfall(sheet, entries)) > 0:
        return f"That would overdraw them by {amount_of(short, sheet.current.xp_name)}."
    return None


def _rule_broken(sheet: Sheet, after: Sheet, undone: Entries) -> str | None:
    keys = dict.fromkeys(entry.stat for entry in undone if entry.stat)
    if decided := undone[0].decided:
        if reason := _not_returned(sheet, after):
            return reason
        keys |= dict.fromkeys(score.stat for score in decided.scores)
    for entry in undone:
        if entry.kind in (Kind.PURCHASE, Kind.SWAP) and _has_been_moved(entry, sheet, after):
            return f"What was bought of {sheet.name_of(str(entry.stat))} has since been swapped."
    for key in keys:
        if reason := refusal_reason(sheet, after, key):
            return reason
    if not undone[0].changes_the_sheet and not _has_built_on_xp_earned(sheet):
        return None
    if broken := effects.broken(sheet, after):
        return f"That would break a rule. {worded(broken[0])}"
    if stranded := _stranded(sheet, after):
        return f"That would take away {listed(stranded, most=3)}, with no refund."
    return _build_broken(sheet, after)


def _has_been_moved(entry: LedgerEntry, sheet: Sheet, after: Sheet) -> bool:
    """Whether undoing it would take away bought points that are no longer there."""
    upgrade = sheet.current.upgrade_for(str(entry.stat))
    is_bought_off = upgrade is not None and upgrade.amount < 0
    return entry.points > 0 and not is_bought_off and after.progress.bought.get(str(entry.stat), 0) < 0


def _build_broken(sheet: Sheet, after: Sheet) -> str | None:
    """Why a character's answers would not stand, without a level or without other answers."""
    known = {(each.code, each.step_id, each.key) for each in sheet.creation.verdict.blocking}
    for problem in after.creation.verdict.blocking:
        if (problem.code, problem.step_id, problem.key) not in known:
            return f"That would break a rule. {worded(problem)}"
    return None


def _not_returned(sheet: Sheet, after: Sheet) -> str | None:
    """What a decision gave that undoing it could not take back."""
    if missing := gear.gone(sheet, after):
        return f"{missing[0].text} was used up or given away, so it cannot be taken back."
    if sheet.creation.verdict.xp != after.creation.verdict.xp:
        return f"That would change what spare points gave, which only {SLASH}character reopen can do."
    return None


def _stranded(sheet: Sheet, after: Sheet) -> list[str]:
    """The names of what was bought in a step that would no longer apply."""
    lost = [key for key in after.progress.bought if key in sheet.names and key not in after.names]
    return [sheet.names[key] for key in lost if sheet.made_under.step_for(key)]


def _has_built_on_xp_earned(sheet: Sheet) -> bool:
    """Whether undoing an award needs the sheet worked out. An award can reach hundreds of characters."""
    has_built = sheet.progress.bought or sheet.progress.adjusted or sheet.made_under.steps_that_follow_play
    return bool(has_built) and reads_xp_earned(sheet)


def _advice(request: Request, character: Character, sheet: Sheet, undone: Entries, work: int) -> str:
    others = []
    newest = ledger.newest_standing(request.store, character.id, _ENTRIES_SEARCHED)
    for _, postings in groupby(newest, lambda posting: posting.batch):
        if action := [posting.entry for posting in postings if posting.entry not in undone][::-1]:
            others.append(action)
    if _shortfall(sheet, undone) > 0:
        in_the_way = _outgoings(others, _shortfall(sheet, undone))
    else:
        changes = [action for action in others if action[0].changes_the_sheet]
        in_the_way = _changes_in_the_way(sheet, undone, changes[: max(work // sheet.current.work, 2)])
    if not in_the_way:
        return ""
    names = listed([_named(action, sheet) for action in in_the_way], most=6)
    if character.deleted_at:
        return f" First bring them back with {SLASH}character restore, and undo {names}."
    return f" First undo {names}."


def _outgoings(newest_first: list[Entries], shortfall: int) -> list[Entries]:
    """The newest outgoings that together cover the shortfall."""
    found = []
    for action in newest_first:
        xp = sum(entry.xp for entry in action)
        if shortfall > 0 and xp < 0:
            found.append(action)
            shortfall += xp
    return found


def _changes_in_the_way(sheet: Sheet, undone: Entries, newest_first: list[Entries]) -> list[Entries]:
    """Go back until the undo would be allowed, then leave out each action that makes no difference."""

    def clears_the_way(actions: list[Entries]) -> bool:
        cleared = without(sheet, chain(*actions))
        return not (_decided_anew(cleared, undone) or _rule_broken(sheet, without(cleared, undone), undone))

    found: list[Entries] = []
    for action in newest_first:
        found.append(action)
        if clears_the_way(found):
            break
    else:
        return []
    for action in reversed(found[:-1]):
        rest = [each for each in found if each is not action]
        if clears_the_way(rest):
            found = rest
    return found


def _named(action: Entries, sheet: Sheet) -> str:
    text = textwrap.shorten(describe(action, sheet), 80, placeholder="…")
    if xp := sum(entry.xp for entry in action):
        text += f", {amount_of(-xp, sheet.current.xp_name)}"
    return f"#{action[0].id} ({text})"
