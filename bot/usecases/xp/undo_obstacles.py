"""Why a ledger entry cannot be undone yet, and what to undo first."""

import textwrap
from collections.abc import Sequence

from bot.records import Character
from bot.request import Request
from bot.storage import ledger
from bot.usecases.bookkeeping import describe
from bot.usecases.xp.score_changes import refusal_reason
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.ledger import Entry
from core_rules.play.sheet import Sheet
from core_rules.steps.scaled import ScaledStep
from core_rules.text.wording import listed

# Advice means reading a ledger, so it is given for the first few characters, from their newest entries.
_CHARACTERS_ADVISED = 10
_ENTRIES_SEARCHED = 300


def check(request: Request, entries: Sequence[tuple[Character, Entry]]) -> None:
    """Refuse unless each character's entry can be reversed."""
    problems: list[str] = []
    for character, entry in entries:
        reason = _reason(request, character, entry)
        if reason is None:
            continue
        problem = f"{character.label}: {reason}"
        if len(problems) < _CHARACTERS_ADVISED:
            problem += _advice(request, character, entry)
        problems.append(problem)
    if problems:
        raise Refusal("Nothing was undone.", *problems)


def _reason(request: Request, character: Character, entry: Entry) -> str | None:
    if entry.stat:
        sheet = request.sheet(character)
        return refusal_reason(sheet, _without(sheet, entry), entry.stat)
    if entry.xp > character.progress.xp:
        return f"That would overdraw them by {entry.xp - character.progress.xp:,} XP."
    return None


def _advice(request: Request, character: Character, entry: Entry) -> str:
    newest = ledger.newest_standing(request.store, character.id, _ENTRIES_SEARCHED)
    others = [each for each in newest if each.id != entry.id]
    sheet = request.sheet(character)
    if entry.stat:
        in_the_way = _changes_in_the_way(entry.stat, others, sheet, _without(sheet, entry))
    else:
        in_the_way = _outgoings(others, entry.xp - character.progress.xp)
    if not in_the_way:
        return ""
    names = listed([_named(each, sheet.made_under) for each in in_the_way], most=6)
    if character.deleted_at:
        return f" First bring them back with /character restore, and undo {names}."
    return f" First undo {names}."


def _without(sheet: Sheet, entry: Entry) -> Sheet:
    return sheet.after(entry.reversal(""), entry)


def _outgoings(newest_first: list[Entry], shortfall: int) -> list[Entry]:
    """The newest outgoings that together cover the shortfall."""
    found = []
    for entry in newest_first:
        if shortfall > 0 and entry.xp < 0:
            found.append(entry)
            shortfall += entry.xp
    return found


def _changes_in_the_way(key: str, newest_first: list[Entry], sheet: Sheet, after: Sheet) -> list[Entry]:
    """The newest changes to a number, or to the other half of its pair, whose undoing brings it in range."""
    step = sheet.made_under.step_of.get(key)
    pair = [key]
    if isinstance(step, ScaledStep):
        pair = [other for other, stat in step.stat_of.items() if stat == step.stat_of[key]]
    found = []
    for entry in newest_first:
        if entry.stat not in pair:
            continue
        if not sheet.objection(after, key):
            break
        without = _without(after, entry)
        if without.distance_from_range(key)[0] <= after.distance_from_range(key)[0]:
            found.append(entry)
            after = without
    return found


def _named(entry: Entry, game: Game) -> str:
    text = textwrap.shorten(describe(entry, game), 80, placeholder="…")
    if entry.xp:
        text += f", {-entry.xp:,} XP"
    return f"#{entry.id} ({text})"
