"""/character update: beginning, finishing and cancelling an update, and a GM's answer to one."""

from collections.abc import Iterable
from dataclasses import replace

from bot.application.request import Request, reads, writes
from bot.records.draft_record import REVIEW_PAGE
from bot.records.stored import Character, Offer, Status
from bot.storage.queries import characters, ledger, refunds, servers
from bot.usecases import access
from bot.usecases.access import Need, Right
from bot.usecases.bookkeeping import record, signed_undo
from bot.usecases.characters import approval
from bot.usecases.characters.rolled import rolls_behind
from bot.usecases.wizard import updating
from bot.usecases.wizard.updating import UpdateWizard
from bot.usecases.xp import creation_xp
from core_rules import limits
from core_rules.character.build import OwnEntry
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH
from core_rules.updates import further

_FOR_REVIEW = Need(Right.GM, (Status.ACTIVE,))


@writes
def begin(request: Request, which: str | int | None, channel_id: int | None) -> tuple[UpdateWizard, bool]:
    """Open a character's update. Also says whether it was open already."""
    character = access.typed_or_pressed(request, access.OWN_UPDATABLE, which or "")
    return open_for(request, character, channel_id, levelling=False)


def open_for(
    request: Request, character: Character, channel_id: int | None, *, levelling: bool
) -> tuple[UpdateWizard, bool]:
    """As `begin`. When levelling, only what came with a level is asked."""
    if character.channel_id is None:  # it was imported or handed over, and its player must be told somewhere
        character = characters.update(request.store, character, channel_id=channel_id)
    wizard = updating.of(request, character)
    if wizard.draft.levelling != levelling:
        wizard = replace(wizard, draft=replace(wizard.draft, levelling=levelling))
        wizard = wizard.at(wizard.pages[0] if levelling else wizard.draft.page)
    if character.open_update:
        return updating.save(request, wizard), True
    if wizard.game == wizard.played.made_under and not wizard.open_steps:
        raise Refusal(f"{character.name} is up to date with {wizard.game.name}, and has no step left to add.")
    return updating.save(request, wizard.at(_first_page(wizard))), False


def _first_page(wizard: UpdateWizard) -> str:
    """The first step that has changed or that takes the character further, or else the first that is open."""
    declined = {step.id for step in further.declined_steps(wizard.played)}
    for step in wizard.steps_asked or wizard.open_steps:
        if step.id not in declined or not wizard.final.verdict_of(step).legal:
            return step.id
    return wizard.pages[0]


def finish(request: Request, character_id: int) -> UpdateWizard | Character:
    """Apply the update or send it to the GMs. With anything in the way, gives its review."""
    character = access.load(request, access.OWN_UPDATABLE, character_id)
    wizard = updating.of(request, character).at(REVIEW_PAGE)
    if not wizard.is_as_stored:
        changed = "Something has just changed. Check the update, then Finish."
        return updating.save(request, wizard.refused(changed))
    if not wizard.verdict.legal:
        return updating.save(request, wizard.refused("This update is not legal yet, so nothing changed."))
    is_same = wizard.game == wizard.played.made_under and wizard.build_to_store == character.build
    if is_same and not wizard.outcome.now_listed:
        return _closed(request, character)
    # A character that still waits for its first approval is reviewed whole, with the update in it.
    if character.npc or character.status is Status.PENDING or not request.server.need_approval:
        request.log(f"updated {character.name} ({wizard.game.name}).", character)
        return _applied(request, wizard)
    if not character.update_waits:
        character = characters.update(request.store, character, open_update=wizard.record, update_waits=True)
        request.log(f"finished an update of {character.name}, waiting for approval.")
        request.ask_for_approval(character)
    return character


@writes
def cancel(request: Request, character_id: int) -> Character:
    """Throw an update away. The character stays as it is."""
    character = access.load(request, Need(Right.OWN, access.UNDELETED), character_id)
    if character.open_update is None:
        raise Refusal(f"{character.name} has no update open.")
    if character.update_waits:
        request.log(f"cancelled the update of {character.name}.")
    return _closed(request, character)


@reads
def review(request: Request, character_id: int) -> UpdateWizard:
    """An update that waits for a GM, with the character as it stands now."""
    character = access.load(request, _FOR_REVIEW, character_id)
    if not character.update_waits:
        raise Refusal(f"{character.name} has no update waiting for approval.")
    wizard = updating.of(request, character)
    return replace(wizard, rolled=rolls_behind(request, character, wizard.sheet))


@writes
def approve(request: Request, character_id: int, seen: str) -> Character:
    """Apply an update that is as the GM saw it, and still legal after whatever was bought meanwhile."""
    wizard = review.run(request, character_id)
    name = wizard.character.name
    if seen != wizard.stamp or not wizard.is_as_stored:
        raise Refusal(f"The update of {name} has changed since you opened it. Look again from {SLASH}roster.")
    if not wizard.verdict.legal:
        raise Refusal(f"The update of {name} is no longer legal. Send it back.", *wizard.verdict.problems)
    character = _applied(request, wizard)
    request.log(f"approved the update of {character.label}.")
    text = f"The update of {name} is approved. {SLASH}sheet shows it."
    if character.progress.xp != wizard.character.progress.xp or wizard.outcome.reversed:
        text += f" It changed the ledger, as {SLASH}xp log shows."
    request.tell_player(character, "\n".join([text, *wizard.side_effects.warnings]))
    return character


@writes
def send_back(request: Request, character_id: int, typed_note: str) -> Character:
    """Return an update to its player with a note. The character itself is untouched."""
    character = review.run(request, character_id).character
    update = character.open_update
    assert update is not None
    draft = replace(update.draft, page=REVIEW_PAGE, gm_note=approval.checked_note(typed_note))
    character = characters.update(
        request.store, character, open_update=replace(update, draft=draft), update_waits=False
    )
    request.log(f"sent the update of {character.label} back.")
    text = f"A GM sent the update of {character.name} back with a note. {character.name} is still in play."
    request.tell_player(character, text, offer=Offer.RESUME)
    return character


def _applied(request: Request, wizard: UpdateWizard) -> Character:
    outcome = wizard.outcome
    ledger.rename_keys(request.store, wizard.character.id, outcome.new_keys)
    character = _with_lost_things_undone(request, wizard)
    for entry in outcome.not_refunded:
        character = record(request, character, entry)
    reason = "Spare points, updated"
    character = creation_xp.settle(request, character, outcome.spare_xp_change, outcome.xp_due, reason)
    if xp := outcome.xp_to_catch_up:
        character = record(request, character, LedgerEntry(Kind.CREATION, xp, reason="Starting level"))
    counters = outcome.sheet.progress
    servers.keep_version(request.store, wizard.game)
    character = characters.update(
        request.store,
        character,
        game_digest=wizard.game.digest,
        build=wizard.build_to_store,
        notes=_notes_with(character.notes, outcome.now_listed.values()),
        progress=replace(character.progress, damage=counters.damage, counters=counters.counters),
    )
    if decided := wizard.scope.decided(wizard.final.build):
        by_a_gm = not character.npc and not request.is_player_of(character)
        character = record(
            request, character, LedgerEntry(Kind.DECISION, decided=decided, for_player=by_a_gm)
        )
    return _closed(request, character)


def _notes_with(notes: str, entries: Iterable[OwnEntry]) -> str:
    """A listed entry has no note, so what the player wrote about their own goes to the character's notes."""
    for entry in entries:
        longer = f"{notes}\n{entry.name}: {entry.note}".strip()
        if entry.note and len(longer) <= limits.NOTES:
            notes = longer
    return notes


def _with_lost_things_undone(request: Request, wizard: UpdateWizard) -> Character:
    """Reverse each purchase and adjustment of something that the character will no longer have."""
    character, outcome = wizard.character, wizard.outcome
    if not outcome.reversed:
        return replace(character, progress=outcome.carried)
    if outcome.refunded.xp > limits.XP:
        raise Refusal(f"The refund would take {character.name} past {limits.XP:,} XP. Take some first.")
    undo = signed_undo(request, character, "Not in the updated rules")
    keys = {str(total.stat) for total in outcome.reversed}
    entries = refunds.reverse_all(request.store, character, undo, keys)
    return characters.update(request.store, character, progress=outcome.refunded, entries=entries)


def _closed(request: Request, character: Character) -> Character:
    return characters.update(request.store, character, open_update=None, update_waits=False)
