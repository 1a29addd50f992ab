"""Reading the ledger, and undoing what is in it."""

import textwrap
from dataclasses import dataclass

from bot.records import Character, Posting
from bot.request import Request, reads, writes
from bot.storage import characters, ledger
from bot.storage.characters import Among
from bot.usecases import access
from bot.usecases.bookkeeping import describe, new_batch, record
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.ledger import Entry
from core_rules.play import shop
from core_rules.play.sheet import Sheet
from core_rules.steps.scaled import ScaledStep
from core_rules.text.wording import counted, listed

LOG_PAGE = 15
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

    @property
    def summary(self) -> str:
        return f"{self.entry.xp:+,} XP · {self.what}" if self.entry.xp else self.what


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
    if not batches and page > 0:  # the list has shrunk since the button was drawn
        return undoable.run(request, typed)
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
    names = listed([each.label for each in reversal.characters], most=len(postings))
    request.log(f"undid, for {names}: {reversal.action.summary}", reversal.characters[0])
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
    """Why the reversal cannot stand, and what would make way for it."""
    objection = entry.stat and sheet.objection(after, entry.stat)
    if not objection and after.progress.xp >= 0:
        return None
    why = objection or f"That would overdraw them by {-after.progress.xp:,} XP."
    others = [each for each in reversed(ledger.standing(request.store, character.id)) if each.id != entry.id]
    first = (
        _in_the_way(entry.stat, others, sheet, after) if entry.stat else _spent(others, -after.progress.xp)
    )
    if not first:
        return f"{character.label}: {why}"
    names = listed([_named(each, sheet.made_under) for each in first], most=6)
    steps = "bring them back with /character restore, and undo" if character.deleted_at else "undo"
    return f"{character.label}: {why} First {steps} {names}."


def _spent(newest_first: list[Entry], shortfall: int) -> list[Entry]:
    """The newest outgoings that together cover the shortfall."""
    found = []
    for entry in newest_first:
        if shortfall > 0 and entry.xp < 0:
            found.append(entry)
            shortfall += entry.xp
    return found


def _in_the_way(key: str, newest_first: list[Entry], sheet: Sheet, after: Sheet) -> list[Entry]:
    """The newest changes to a number, or to the other half of its pair, whose undoing brings it in range."""
    step = sheet.made_under.step_of.get(key)
    pair = [key]
    if isinstance(step, ScaledStep):
        pair = [other for other, stat in step.stat_of.items() if stat == step.stat_of[key]]
    found = []
    for entry in (each for each in newest_first if each.stat in pair):
        if not sheet.objection(after, key):
            break
        without = after.after(entry.reversal(""), entry)
        if without.distance_from_range(key)[0] <= after.distance_from_range(key)[0]:
            found.append(entry)
            after = without
    return found


def _named(entry: Entry, game: Game) -> str:
    price = f", {-entry.xp:,} XP" if entry.xp else ""
    return f"#{entry.id} ({textwrap.shorten(describe(entry, game), 80, placeholder='…')}{price})"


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
