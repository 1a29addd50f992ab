"""Giving and taking XP."""

from dataclasses import dataclass

from bot.application.request import Request, writes
from bot.records.stored import Character, Status
from bot.storage.queries import tickets
from bot.storage.queries.characters import Among
from bot.storage.queries.ledger import Occasion
from bot.usecases import access
from bot.usecases.bookkeeping import NewEntry, record_together, xp_name_of
from bot.usecases.group_limit import load_together
from bot.usecases.parties import parties
from bot.usecases.xp import milestones, orders
from bot.usecases.xp.orders import Order, Picking
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.text.amounts import read_amount
from core_rules.text.names import checked_reason
from core_rules.text.phrases import SLASH, amount_of, counted, listed

_NOT_IN_PLAY = {
    Status.DRAFT: "being built",
    Status.PENDING: "not approved yet",
    Status.RETIRED: "retired",
}


@dataclass(frozen=True)
class SpansGames:
    """An award that waits for Confirm, because its recipients play different games."""

    ticket: int
    order: Order
    names_by_game: dict[str, list[str]]


@dataclass(frozen=True)
class Awarded:
    order: Order
    amounts: dict[int, int]
    """The XP that each recipient gained or lost, by character id."""
    recipients: list[Character]
    sheets: dict[int, Sheet]
    """Each recipient's, by character id. None is evaluated yet."""
    left_out: list[tuple[Character, str]]
    gm_id: int | None
    """Who gave it. None if a player marked it."""

    @property
    def left_over(self) -> int:
        """What a split could not share out evenly. Nobody gets it."""
        return self.order.xp % len(self.recipients) if self.order.split else 0

    @property
    def in_play(self) -> dict[int, Sheet]:
        """The sheets of those who could go shopping."""
        return {each.id: self.sheets[each.id] for each in self.recipients if each.status is Status.ACTIVE}

    def amount(self, xp: int) -> str:
        """Some XP in words: by the recipients' name for it, if they share one."""
        names = {sheet.current.xp_name for sheet in self.sheets.values()}
        return amount_of(xp, names.pop() if len(names) == 1 else "XP")

    @property
    def secret(self) -> bool:
        """Players must not hear of an NPC."""
        return any(each.npc for each in self.recipients)


Outcome = Awarded | SpansGames | Picking


@writes
def give(
    request: Request,
    typed_amount: str,
    typed: str | None,
    typed_party: str | None,
    reason: str,
    *,
    split: bool = False,
    channel_id: int | None = None,
) -> Outcome:
    """Award XP to the named characters or party; with neither, start picking."""
    request.require_gm()
    order = Order(xp=read_amount(typed_amount), reason=checked_reason(reason), split=split)
    return _address(request, order, typed, typed_party, channel_id)


@writes
def take(
    request: Request,
    typed_amount: str,
    typed: str | None,
    typed_party: str | None,
    reason: str,
    *,
    channel_id: int | None = None,
) -> Outcome:
    """Take XP from the named characters or party; with neither, start picking."""
    request.require_gm()
    order = Order(xp=-read_amount(typed_amount), reason=checked_reason(reason))
    return _address(request, order, typed, typed_party, channel_id)


@writes
def milestone(
    request: Request,
    level: int | None,
    typed: str | None,
    typed_party: str | None,
    reason: str,
    *,
    channel_id: int | None = None,
) -> Outcome:
    """Take the named characters or party to a level, or each to their next; with neither, start picking."""
    request.require_gm()
    order = Order(xp=0, reason=checked_reason(reason), milestone=True, level=level)
    return _address(request, order, typed, typed_party, channel_id)


@writes
def mark(
    request: Request, typed_amount: str, typed: str | None, reason: str, channel_id: int | None
) -> Awarded:
    """A player's award to their own character, in a game that has players keep that count."""
    character = access.find(request, access.OWN_ACTIVE, typed)
    game = request.sheet(character).current
    if not game.definition.players_mark_xp:
        raise Refusal(f"In {game.name} it is a GM who gives {game.xp_name}, with {SLASH}xp give.")
    order = Order(xp=read_amount(typed_amount), reason=checked_reason(reason))
    return _pay(request, order, [character], [], channel_id, marked=True)


@writes
def confirm(request: Request, ticket: int, sure: bool, channel_id: int | None = None) -> Awarded | SpansGames:
    """Make an award that was waiting. `sure` says that the GM has seen that it spans games."""
    order = orders.kept(request, ticket)
    recipients, left_out = _sort_out(request, order)
    if not sure and _needs_confirming(order, recipients):
        return SpansGames(ticket, order, _names_by_game(request, recipients))
    tickets.use(request.store, ticket)
    return _pay(request, order, recipients, left_out, channel_id)


def _address(
    request: Request, order: Order, typed: str | None, typed_party: str | None, channel_id: int | None
) -> Outcome:
    """Find whom an order is for, and pay them unless there is something to ask first."""
    if typed is not None and typed_party is not None:
        raise Refusal("Name a character or a party, not both. With neither, you pick from a list.")
    if typed_party is not None:
        party = parties.find(request, typed_party)
        named = parties.members(request, party)
        order = order.model_copy(update={"party": party.name})
    elif typed is not None:
        named = access.find_several(request, access.GM_ANY, typed)
        # An NPC or a retired character gets XP only when named alone.
        if len(named) == 1 and _was_approved(named[0]):
            return _pay(request, order, named, [], channel_id)
    else:
        return orders.start_picking(request, order)

    order = order.model_copy(update={"ids": [each.id for each in named]})
    recipients, left_out = _sort_out(request, order)
    if _needs_confirming(order, recipients):
        return SpansGames(orders.keep(request, order), order, _names_by_game(request, recipients))
    return _pay(request, order, recipients, left_out, channel_id)


def _was_approved(character: Character) -> bool:
    return character.finished_at is not None and character.status is not Status.PENDING


def _sort_out(request: Request, order: Order) -> tuple[list[Character], list[tuple[Character, str]]]:
    """Who gets a group award, and who is left out and why. The deleted are not mentioned at all."""
    recipients, left_out = [], []
    for character in load_together(request, Among(access.UNDELETED, ids=order.ids)):
        if character.npc:
            left_out.append((character, "an NPC"))
        elif character.status is not Status.ACTIVE:
            left_out.append((character, _NOT_IN_PLAY[character.status]))
        else:
            recipients.append(character)
    if not recipients:
        group = f"in {order.party}" if order.party else "chosen"
        reasons = [f"{character.name} is {state}." for character, state in left_out]
        raise Refusal(f"Nobody {group} is in play, so no XP changed hands.", *reasons)
    return recipients, left_out


def _needs_confirming(order: Order, recipients: list[Character]) -> bool:
    """Whether one amount would go to characters of different games."""
    return not order.milestone and len({each.game_id for each in recipients}) > 1


def _names_by_game(request: Request, recipients: list[Character]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for character in recipients:
        game = request.games.version(character.game_digest)
        names.setdefault(game.name, []).append(character.name)
    return names


def _pay(
    request: Request,
    order: Order,
    recipients: list[Character],
    left_out: list[tuple[Character, str]],
    channel_id: int | None,
    *,
    marked: bool = False,
) -> Awarded:
    if order.milestone:
        kind = Kind.MILESTONE
        amounts, passed_over = _milestone_amounts(request, order, recipients)
        recipients, left_out = [each for each in recipients if each.id in amounts], left_out + passed_over
    else:
        kind = Kind.AWARD if order.xp > 0 else Kind.TAKE
        amounts = dict.fromkeys([each.id for each in recipients], _xp_each(request, order, recipients))
    new_entries = [
        NewEntry(each, LedgerEntry(kind, amounts[each.id], reason=order.reason)) for each in recipients
    ]
    paid = record_together(request, new_entries, Occasion(order.party or None, channel_id))

    sheets = {character.id: request.sheet(character) for character in paid}
    awarded = Awarded(order, amounts, paid, sheets, left_out, None if marked else request.actor.user_id)
    request.log(_log_line(request, awarded), paid[0])
    return awarded


def _milestone_amounts(
    request: Request, order: Order, recipients: list[Character]
) -> tuple[dict[int, int], list[tuple[Character, str]]]:
    """The XP for each character that a milestone reaches, by id, and who it passes over and why."""
    gains = request.ask_each(recipients, lambda sheet: milestones.gain(sheet, order.level))
    amounts, passed_over = {}, []
    for character in recipients:
        gain = gains[character.id]
        if gain.xp is None:
            raise milestones.no_such_level(character, request.sheet(character), order.level)
        if gain.passed_over:
            passed_over.append((character, gain.passed_over))
        else:
            amounts[character.id] = gain.xp
    if not amounts:
        raise Refusal("Nothing changed.", *(f"{each.name} is {state}." for each, state in passed_over))
    return amounts, passed_over


def _xp_each(request: Request, order: Order, recipients: list[Character]) -> int:
    """What each recipient gains or loses, if all of them can."""
    if order.split:
        if order.xp < len(recipients):
            among = counted(len(recipients), "character")
            raise Refusal(f"{order.xp:,} split among {among} is less than 1 each, so none was given.")
        return order.xp // len(recipients)
    too_poor = []
    for character in recipients:
        if character.progress.xp + order.xp < 0:
            in_hand = amount_of(character.progress.xp, xp_name_of(request, character))
            too_poor.append(f"{character.label} has only {in_hand}.")
    if too_poor:
        raise Refusal("A balance cannot go below zero, so nothing was taken from anybody.", *too_poor)
    return order.xp


def _log_line(request: Request, awarded: Awarded) -> str:
    names = []
    for character in awarded.recipients:
        if request.is_player_of(character):
            names.append(f"{character.name} (their own character)")
        else:
            names.append(character.label)
    everyone = listed(names, most=len(names))

    order, xp = awarded.order, awarded.amounts[awarded.recipients[0].id]
    if order.milestone:
        deed = f"gave a milestone to {everyone}"
    elif awarded.gm_id is None:
        deed = f"marked {awarded.amount(xp)} for {awarded.recipients[0].name}"
    elif order.split:
        shares = f"{xp:,} each and {awarded.left_over:,} left over"
        deed = f"split {awarded.amount(order.xp)}, {shares}, among {everyone}"
    elif xp > 0:
        deed = f"gave {awarded.amount(xp)} to {everyone}"
    else:
        deed = f"took {awarded.amount(-xp)} from {everyone}"
    return f"{deed}: {order.reason}" if order.reason else f"{deed}."
