"""Reading the ledger, and undoing what is in it."""

from dataclasses import dataclass

from bot.records import Character, Posting
from bot.request import Request, reads, writes
from bot.storage import characters, ledger
from bot.storage.characters import Among
from bot.usecases import access
from bot.usecases.bookkeeping import describe, new_batch, record
from core_rules import shop
from core_rules.errors import Refusal
from core_rules.game import Game
from core_rules.ledger import Entry
from core_rules.names import counted, listed
from core_rules.sheet import Sheet
from core_rules.steps.scaled import ScaledStep

# Even with the longest names and reasons, this many entries fit in one message.
LOG_PAGE = 5
UNDO_PAGE = 25


@dataclass(frozen=True)
class Log:
    character: Character
    game: Game
    entries: list[Entry]
    """Newest first."""
    page: int
    pages: int


@dataclass(frozen=True)
class Action:
    """Something that can be undone: one entry, or one award to many."""

    batch: str
    entry: Entry
    what: str
    who: str
    alone: bool


@dataclass(frozen=True)
class Undoable:
    character_id: int
    actions: list[Action]
    page: int
    more: bool


@dataclass(frozen=True)
class Reversal:
    action: Action
    characters: list[Character]
    """As they stood before it."""
    changes: list[shop.Change]


@reads
def log(request: Request, who: str | int | None, page: int = 0) -> Log:
    need = access.MANAGE
    character = access.load(request, need, who) if isinstance(who, int) else access.find(request, need, who)
    pages = max(-(-character.entries // LOG_PAGE), 1)
    page = min(max(page, 0), pages - 1)
    last = character.entries - page * LOG_PAGE
    entries = ledger.entries(request.store, character.id, last - LOG_PAGE + 1, last)
    return Log(character, request.games.version(character.game_digest), entries[::-1], page, pages)


@reads
def undoable(request: Request, typed: str | None, page: int = 0) -> Undoable:
    request.require_gm()
    character_id = access.find(request, access.GM_ANY, typed).id if typed else None
    batches = ledger.standing_batches(request.store, character_id, max(page, 0) * UNDO_PAGE, UNDO_PAGE + 1)
    if not batches:
        raise Refusal("There is nothing to undo.")
    postings = ledger.standing_in(request.store, batches[:UNDO_PAGE])
    known = _characters(request, postings)
    actions = [
        _action(request, [p for p in postings if p.batch == batch], known) for batch in batches[:UNDO_PAGE]
    ]
    return Undoable(character_id or 0, actions, page, len(batches) > UNDO_PAGE)


@reads
def preview_undo(request: Request, batch: str) -> Reversal:
    return _plan(request, batch)[0]


@writes
def undo(request: Request, batch: str) -> Reversal:
    """Reverse a whole action, or nothing."""
    (reversal, postings), together = _plan(request, batch), new_batch()
    for character, posting in zip(reversal.characters, postings, strict=True):
        record(request, character, posting.entry.reversal(posting.entry.reason), posting.entry, together)
    action = reversal.action
    request.log(f"undid, for {action.who}: {action.what} ({action.entry.xp:+,} XP)", reversal.characters[0])
    return reversal


def _plan(request: Request, batch: str) -> tuple[Reversal, list[Posting]]:
    request.require_gm()
    postings = ledger.standing_in(request.store, [batch])
    if not postings:
        raise Refusal("That has already been undone, or is not on this server.")
    known, problems, changes = _characters(request, postings), [], []
    for posting in postings:
        character, entry = known[posting.character_id], posting.entry
        sheet = request.sheet(character)
        after = sheet.after(entry.reversal(""), entry)
        changes += shop.changes(sheet, after) if entry.stat else []
        if problem := _obstacle(request, character, entry, sheet, after):
            problems.append(problem)
    if problems:
        raise Refusal("Nothing was undone.", *problems)
    affected = [known[posting.character_id] for posting in postings]
    return Reversal(_action(request, postings, known), affected, changes), postings


def _obstacle(request: Request, character: Character, entry: Entry, sheet: Sheet, after: Sheet) -> str | None:
    """Why the reversal cannot stand, with the newest entries whose undoing would make way for it."""
    key = entry.stat
    objection = key and sheet.objection(after, key)
    if not objection and after.progress.xp >= 0:
        return None
    step = sheet.game.step_of.get(key or "")
    pair = (
        [k for k, stat in step.stat_of.items() if stat == step.stat_of[key]]
        if key and isinstance(step, ScaledStep)
        else [key]
    )
    first, trial = list[Entry](), after
    for other in reversed(ledger.standing(request.store, character.id)):
        if not (sheet.objection(trial, key) if key else trial.progress.xp < 0):
            break
        without = trial.after(other.reversal(""), other)
        if (
            key
            and other.stat in pair
            and other.id != entry.id
            and without.misfit(key)[0] <= trial.misfit(key)[0]
        ) or (not key and other.xp < 0):
            first, trial = [*first, other], without
    names = listed(
        [f"#{e.id} ({describe(e, sheet.game)[:80]}{f', {-e.xp:,} XP' if e.xp else ''})" for e in first],
        most=6,
    )
    why = objection or f"That would overdraw them by {-after.progress.xp:,} XP."
    return f"{character.label}: {why}" + (f" First undo {names}." if first else "")


def _characters(request: Request, postings: list[Posting]) -> dict[int, Character]:
    ids = {posting.character_id for posting in postings}
    return {each.id: each for each in characters.among(request.store, Among(ids=ids))}


def _action(request: Request, postings: list[Posting], known: dict[int, Character]) -> Action:
    first, entry = known[postings[0].character_id], postings[0].entry
    what = describe(entry, request.games.version(first.game_digest))
    alone = len(postings) == 1
    return Action(
        postings[0].batch, entry, what, first.label if alone else counted(len(postings), "character"), alone
    )
