"""Sending a finished character back to the wizard. Purchases are refunded; the rest of its history stays."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.draft_record import REVIEW_PAGE, Draft
from bot.records import Character, Offer, Posting, Status
from bot.request import Request, reads, writes
from bot.storage import characters, refunds
from bot.storage.refunds import Spending
from bot.usecases import access
from bot.usecases.bookkeeping import new_batch, record
from bot.usecases.characters import active
from bot.usecases.characters.active import Handover
from bot.usecases.xp import ledger_wording
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.text.wording import amount_of, counted, listed

_MOST_LISTED = 10


@dataclass(frozen=True)
class Reopened:
    character: Character
    spending: Spending
    refund: str
    """What comes back, in words."""
    latest: list[str]
    """The last few purchases, in words."""
    handover: Handover


@reads
def to_reopen(request: Request, typed: str) -> Reopened:
    """What reopening would refund."""
    return _plan(request, access.find(request, access.GM_FINISHED, typed))


@writes
def reopen(request: Request, character_id: int, seen: str) -> Reopened:
    """Reopen a character, if it is still as the question showed it."""
    character = access.load(request, access.GM_FINISHED, character_id)
    if seen != character.stamp:
        raise Refusal(
            f"{character.name} has changed since you opened that screen. Nothing was done; look again."
        )
    return return_to_wizard(request, character)


def return_to_wizard(request: Request, character: Character, note: str = "") -> Reopened:
    """Refund the purchases, make the character a draft on its review page, and tell its player."""
    plan = _plan(request, character)
    reopened = characters.update(
        request.store,
        _refund(request, character, plan.spending),
        status=Status.DRAFT,
        draft=Draft(REVIEW_PAGE, gm_note=note),
        review_note=note,
        was_retired=character.was_retired or character.status is Status.RETIRED,
        in_use=False,
        open_update=None,
        update_waits=False,
    )
    handover = active.after_departure(request, character)
    request.log(f"sent {character.label} back to the wizard.", character)
    # Others may read this, so the note stays in the wizard and the purchases in the ledger.
    with_note = " with a note" if note else ""
    sentences = [f"A GM sent {character.name} back to the wizard{with_note}."]
    if plan.spending.purchases:
        sentences.append(
            f"That refunded {plan.refund} for {counted(plan.spending.purchases, 'purchase')}, "
            "which /xp log lists. You can buy again after Finish."
        )
    if character.open_update:
        sentences.append("Your open update was cancelled.")
    request.tell_player(reopened, " ".join([*sentences, handover.news]).strip(), offer=Offer.RESUME)
    return replace(plan, character=reopened, handover=handover)


def _plan(request: Request, character: Character) -> Reopened:
    sheet, spending = request.sheet(character), refunds.spending(request.store, character.id)
    xp_name = sheet.current.xp_name
    lines = []
    for entry in refunds.newest(request.store, character.id, _MOST_LISTED):
        what = ledger_wording.describe([entry], sheet)
        lines.append(f"{amount_of(-entry.xp, xp_name)} · {what}" if entry.xp else what)
    refund = ledger_wording.pool_payments(character.progress.spent, sheet.current)
    if spending.xp or not refund:
        refund.insert(0, amount_of(spending.xp, xp_name))
    return Reopened(character, spending, listed(refund), lines, Handover(character.owner_name))


def _refund(request: Request, character: Character, spending: Spending) -> Character:
    """Reverse every purchase in the ledger, and write the totals that follow."""
    if not spending.purchases:
        return character
    before = character.progress
    granted = {key: entry for key, entry in before.written.items() if key in before.adjusted}
    progress = replace(before, xp=before.xp + spending.xp, bought={}, spent={}, written=granted)
    if progress.xp > limits.XP:
        raise Refusal(f"The refund would take {character.name} past {limits.XP:,} XP. Take some first.")
    undo = Entry(
        Kind.UNDO,
        reason="Refunded on reopening",
        at=datetime.fromtimestamp(request.now, UTC),
        by=request.actor.name,
        by_id=request.actor.user_id,
        own=request.is_player_of(character),
    )
    refunds.reverse_all(request.store, character, Posting(character.id, new_batch(), undo))
    entries = character.entries + spending.purchases
    refunded = characters.update(request.store, character, progress=progress, entries=entries)
    return _lift_removals(request, refunded, before.bought)


def _lift_removals(request: Request, character: Character, refunded_keys: Collection[str]) -> Character:
    """An entry that was bought and that a GM then removed would stand below 0 once it is refunded."""
    sheet = request.sheet(character)
    for key in refunded_keys:
        step, value = sheet.made_under.step_for(key), sheet.values.get(key, 0)
        if step and value < 0 and (step.is_catalogue or key in sheet.evaluation.own):
            entry = replace(sheet.entry_for(Kind.ADJUSTMENT, key, -value), reason="Its purchase was refunded")
            character = record(request, character, entry)
    return character
