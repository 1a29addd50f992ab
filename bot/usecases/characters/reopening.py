"""Sending a finished character back to the wizard. Purchases are refunded; the rest of its history stays."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.draft_record import REVIEW_PAGE, Draft
from bot.records.stored import Character, Offer, Status
from bot.storage.queries import characters, refunds
from bot.storage.queries.refunds import Spending
from bot.usecases import access
from bot.usecases.bookkeeping import record, signed_undo, with_gear_settled
from bot.usecases.characters import active
from bot.usecases.characters.active import Handover
from bot.usecases.xp import ledger_wording
from core_rules import limits
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.play import gear
from core_rules.text.phrases import SLASH, amount_of, counted, listed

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
    kept: list[LedgerEntry]
    """The purchases that stay, because the gear that they brought is gone."""
    not_refunded: str
    """Those, in words."""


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
        _refund(request, with_gear_settled(request, character), plan),
        status=Status.DRAFT,
        draft=Draft(REVIEW_PAGE, gm_note=note, keeps_used_gear=True),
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
            f"which {SLASH}xp log lists. You can buy again after Finish."
        )
    if plan.kept:
        sentences.append("Gear that was used up or given away was not refunded.")
    if character.open_update:
        sentences.append("Your open update was cancelled.")
    request.tell_player(reopened, " ".join([*sentences, handover.news]).strip(), offer=Offer.RESUME)
    return replace(plan, character=reopened, handover=handover)


def _plan(request: Request, character: Character) -> Reopened:
    sheet, store = request.sheet(character), request.store
    kept, spent = [], Counter(character.progress.spent)
    spent.subtract(refunds.kept_in_pools(store, character.id))
    for key, points in gear.not_refundable(sheet).items():
        kept += refunds.oldest(store, character.id, key, points)
    for entry in kept:
        if entry.pool:
            spent[entry.pool] -= entry.pool_points
    spending = refunds.spending(store, character.id, _newest_of(kept))
    xp_name = sheet.current.xp_name
    lines = []
    for entry in refunds.newest(store, character.id, _newest_of(kept), _MOST_LISTED):
        what = ledger_wording.describe([entry], sheet)
        lines.append(f"{amount_of(-entry.xp, xp_name)} · {what}" if entry.xp else what)
    refund = ledger_wording.pool_payments(spent, sheet)
    if spending.xp or not refund:
        refund.insert(0, amount_of(spending.xp, xp_name))
    stays = ""
    if kept:
        goods = ledger_wording.goods(kept, sheet)
        stays = f"Not refunded, since the gear was used up or given away: {goods}."
    return Reopened(character, spending, listed(refund), lines, Handover(character.owner_name), kept, stays)


def _newest_of(kept: list[LedgerEntry]) -> refunds.Kept:
    return {str(entry.stat): entry.id for entry in kept}


def _refund(request: Request, character: Character, plan: Reopened) -> Character:
    """Reverse the purchases in the ledger, and write the totals that follow."""
    before = character.progress
    granted = {key: entry for key, entry in before.written.items() if key in before.adjusted}
    spent = refunds.kept_in_pools(request.store, character.id)
    progress = replace(before, bought={}, spent=spent, written=granted)
    for entry in plan.kept:
        progress = progress.after(entry)
    progress = replace(progress, xp=before.xp + plan.spending.xp)
    if progress.xp > limits.XP:
        raise Refusal(f"The refund would take {character.name} past {limits.XP:,} XP. Take some first.")
    if plan.spending.purchases:
        undo = signed_undo(request, character, "Refunded on reopening")
        refunds.reverse_all(request.store, character, undo, kept=_newest_of(plan.kept))
    entries = character.entries + plan.spending.purchases
    refunded = characters.update(request.store, character, progress=progress, entries=entries)
    return _lift_removals(request, refunded, before.bought)


def _lift_removals(request: Request, character: Character, refunded_keys: Collection[str]) -> Character:
    """An entry that was bought and that a GM then removed would stand below 0 once it is refunded."""
    sheet = request.sheet(character)
    for key in refunded_keys:
        step, value = sheet.made_under.step_for(key), sheet.values.get(key, 0)
        if step and value < 0 and (step.kind == "list" or key in sheet.evaluation.own):
            entry = replace(sheet.entry_for(Kind.ADJUSTMENT, key, -value), reason="Its purchase was refunded")
            character = record(request, character, entry)
    return character
