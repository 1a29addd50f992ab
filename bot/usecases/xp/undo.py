"""Reversing what is in the ledger: /xp undo."""

from dataclasses import dataclass, replace
from functools import partial

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Posting, Status
from bot.storage.queries import characters, ledger
from bot.storage.queries.characters import Among
from bot.storage.queries.ledger import Recipients
from bot.usecases import access
from bot.usecases.bookkeeping import NewEntry, record_together
from bot.usecases.paging import read_page
from bot.usecases.runner import Run
from bot.usecases.xp import creation_xp, undo_obstacles, upgrade_hint
from bot.usecases.xp.ledger_wording import describe
from bot.usecases.xp.score_changes import NO_EFFECT, Effect, effect_of, tell_player
from bot.usecases.xp.undo_obstacles import Findings
from bot.usecases.xp.upgrade_hint import Hint
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.play import gear
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import amount_of, listed

_ONE_OF = "."


@dataclass(frozen=True)
class Action:
    """Something that can be undone: one entry, one basket, or one award to many."""

    handle: str
    """How a control names it: its batch or, for one purchase of a basket, that and the entry's number."""
    entry: LedgerEntry
    """The first, if it has several."""
    xp: int
    """What it gave to each character, or took. It is 0 if that differs between them."""
    xp_name: str
    what: str
    who: str
    alone: bool
    channel_id: int | None
    """Where it was announced, if that is known."""

    @property
    def summary(self) -> str:
        """Such as "+1,200 XP · Award: The bridge"."""
        if not self.xp:
            return self.what
        return f"{amount_of(self.xp, self.xp_name, signed=True)} · {self.what}"


@dataclass(frozen=True)
class Undoable:
    character_id: int
    """Whose actions are listed, or 0 for everyone's."""
    actions: list[Action]
    page: int
    pages_known: int


@dataclass(frozen=True)
class Reversal:
    action: Action
    characters: list[Character]
    """As they stood before it."""
    sheets: dict[int, Sheet]
    """Each one's as it leaves them, by character id. None is evaluated yet."""
    effect: Effect
    """On the character, if there is only one."""

    @property
    def is_award(self) -> bool:
        """Whether it reverses XP that a GM gave or took."""
        return self.action.entry.kind in (Kind.AWARD, Kind.TAKE, Kind.MILESTONE)

    @property
    def amounts(self) -> dict[int, int]:
        """The XP that it gives back to each character, or takes, by id."""
        return {each.id: self.sheets[each.id].progress.xp - each.progress.xp for each in self.characters}

    @property
    def public_characters(self) -> list[Character]:
        """Those whom players may hear of."""
        return [each for each in self.characters if not each.npc and each.status is not Status.DELETED]

    @property
    def is_announced(self) -> bool:
        """What was announced in a channel is undone there too. The XP of an adjusted Level never was."""
        return self.is_award and self.action.channel_id is not None and bool(self.public_characters)


@reads
def undoable(request: Request, which: str | int | None, page: int = 0) -> Undoable:
    """A page of what can be undone: for the character that was typed or pressed, or else for everyone."""
    request.require_gm()
    character_id = None
    if which:
        character_id = access.typed_or_pressed(request, access.GM_ANY, which).id
    found = read_page(partial(ledger.standing_actions, request.store, character_id), page)
    shown = found.items
    if not shown:
        raise Refusal("There is nothing to undo.")

    by_id = _characters_of(request, shown)
    recipients = ledger.recipients(request.store, [posting.batch for posting in shown])
    actions = []
    for posting in shown:
        whom, entries = recipients[posting.batch], [posting.entry]
        if whom.entries > len(whom.names):  # a basket
            entries = [each.entry for each in ledger.standing_in(request.store, posting.batch)]
        actions.append(_action(request, posting.batch, entries, by_id[posting.character_id], whom))
    return Undoable(character_id or 0, actions, found.number, found.pages_known)


@reads
def single_purchases(request: Request, handle: str) -> list[Action]:
    """If the action is a basket, each purchase that could be undone alone."""
    (character, entries), *others = _standing(request, handle)
    if others or len(entries) == 1 or entries[0].kind is not Kind.PURCHASE:
        return []
    whom = ledger.recipients(request.store, [handle])[handle]
    last = _last_purchases(entries)
    return [_action(request, f"{handle}{_ONE_OF}{each.id}", [each], character, whom) for each in last]


async def look_ahead(run: Run, handle: str) -> Findings:
    """The rules work that `preview` and `confirm` would otherwise do inside their transaction."""
    return await undo_obstacles.find(await run(_sheets, handle))


@reads
def preview(request: Request, handle: str, findings: Findings) -> Reversal:
    """What undoing an action would do."""
    return _plan(request, handle, findings)[0]


@writes
def confirm(request: Request, handle: str, findings: Findings) -> Reversal:
    """Reverse all that was picked, or nothing. Only a purchase of gear that is gone is left standing."""
    reversal, new_entries = _plan(request, handle, findings)
    record_together(request, new_entries)
    summary = reversal.action.summary
    if names := [each.label for each in reversal.public_characters]:
        request.log(f"undid, for {listed(names, most=len(names))}: {summary}")
    if not reversal.is_announced:
        for character in reversal.public_characters:
            tell_player(
                request, character, f"A GM undid this for {character.name}: {summary}", reversal.effect
            )
    return reversal


async def hints(reversal: Reversal) -> dict[int, Hint]:
    """What undoing an award means for each character in play, by id."""
    if not reversal.is_award:
        return {}
    in_play = {
        each.id: reversal.sheets[each.id] for each in reversal.characters if each.status is Status.ACTIVE
    }
    return await upgrade_hint.hints(in_play, reversal.amounts)


@reads
def _sheets(request: Request, handle: str) -> dict[int, tuple[Sheet, list[LedgerEntry]]]:
    return {each.id: (request.sheet(each), entries) for each, entries in _parts(request, handle)}


def _parts(request: Request, handle: str) -> list[tuple[Character, list[LedgerEntry]]]:
    """Each character that an action reached, with those of its entries that the undo reverses."""
    parts = []
    for character, entries in _standing(request, handle):
        sheet = request.sheet(character)
        returnable = undo_obstacles.returnable(sheet, entries)
        if not returnable:
            raise Refusal("Nothing was undone.", *_not_refunded(sheet, entries))
        parts.append((character, returnable))
    return parts


def _not_refunded(sheet: Sheet, entries: list[LedgerEntry]) -> list[str]:
    if entries[0].kind is not Kind.PURCHASE:
        return []
    missing = gear.gone(sheet, undo_obstacles.without(sheet, entries))
    return [f"{item.text} was used up or given away, so it is not refunded." for item in missing]


def _standing(request: Request, handle: str) -> list[tuple[Character, list[LedgerEntry]]]:
    """Each character that an action reached, with its entries that still stand."""
    request.require_gm()
    batch, _, number = handle.partition(_ONE_OF)
    postings = ledger.standing_in(request.store, batch)
    if number:
        last = _last_purchases([posting.entry for posting in postings])
        postings = [each for each in postings if each.entry in last and str(each.entry.id) == number]
    if not postings:
        raise Refusal("That has already been undone, or is not on this server.")
    by_id = _characters_of(request, postings)
    entries_of: dict[int, list[LedgerEntry]] = {}
    for posting in postings:
        entries_of.setdefault(posting.character_id, []).append(posting.entry)
    return [(by_id[character_id], entries) for character_id, entries in entries_of.items()]


def _last_purchases(entries: list[LedgerEntry]) -> list[LedgerEntry]:
    """The last purchase of each thing in a basket. An earlier one may have been at a lower price."""
    return list({entry.stat: entry for entry in entries if entry.kind is Kind.PURCHASE}.values())


def _plan(request: Request, handle: str, findings: Findings) -> tuple[Reversal, list[NewEntry]]:
    parts = _parts(request, handle)
    undo_obstacles.check(request, parts, findings)

    new_entries, sheets, notes = [], {}, []
    for character, entries in parts:
        new_entries += [NewEntry(character, entry.reversal(entry.reason), entry) for entry in entries[::-1]]
        sheets[character.id] = undo_obstacles.without(request.sheet(character), entries)
        for entry in creation_xp.set_against_refund(request, character, entries):
            new_entries.append(NewEntry(character, entry))
            sheets[character.id] = sheets[character.id].after(entry)
            amount = amount_of(-entry.xp, sheets[character.id].current.xp_name)
            notes.append(f"The refund leaves out {amount} for spare points that the build no longer has.")

    # An award can reach hundreds, so `upgrade_hint` works out its effect after the transaction.
    first, entries = parts[0]
    effect = NO_EFFECT
    sheet = request.sheet(first)
    if len(parts) == 1 and (entries[0].changes_the_sheet or undo_obstacles.reads_xp_earned(sheet)):
        effect = effect_of(sheet, sheets[first.id])
        notes += _not_refunded(sheet, _standing(request, handle)[0][1]) or effect.warnings
    if len(parts) == 1:
        effect = replace(effect, warnings=notes)
    batch = handle.partition(_ONE_OF)[0]
    whom = ledger.recipients(request.store, [batch])[batch]
    action = _action(request, handle, entries, first, whom)
    affected = [character for character, _ in parts]
    return Reversal(action, affected, sheets, effect), new_entries


def _characters_of(request: Request, postings: list[Posting]) -> dict[int, Character]:
    ids = {posting.character_id for posting in postings}
    return {each.id: each for each in characters.among(request.store, Among(ids=ids))}


def _action(
    request: Request, handle: str, entries: list[LedgerEntry], character: Character, whom: Recipients
) -> Action:
    """The action that made these entries, which are all one character's."""
    sheet = request.sheet(character)
    alone = len(whom.names) == 1
    return Action(
        handle,
        entries[0],
        sum(entry.xp for entry in entries) if alone or len(whom.amounts) == 1 else 0,
        sheet.current.xp_name,
        describe(entries, sheet, whom.occasion.party),
        character.label if alone else listed(list(whom.names.values()), most=4),
        alone,
        whom.occasion.channel_id,
    )
