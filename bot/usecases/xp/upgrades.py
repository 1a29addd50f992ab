"""Spending XP: by a character's player, or on an upgrade by a GM in their place."""

from dataclasses import dataclass, replace

from bot.records import Character, Status, fingerprint
from bot.request import Request, reads, writes
from bot.usecases import access
from bot.usecases.bookkeeping import record
from bot.usecases.xp.score_changes import Effect, effect_of, tell_player
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.play import effects, shop
from core_rules.play.sheet import Sheet
from core_rules.text.amounts import read_amount
from core_rules.text.names import checked_reason


@dataclass(frozen=True)
class Shelf:
    character: Character
    offers: list[shop.Offer]
    values: dict[str, int]
    for_player: bool
    """Whether a GM is shopping in the player's place."""


@dataclass(frozen=True)
class Preview:
    character: Character
    offer: shop.Offer
    effect: Effect
    odds: effects.Odds | None
    for_player: bool

    @property
    def terms(self) -> str:
        """Everything that the buyer was shown. A Confirm carries this, and buys only if it still holds."""
        changes = [vars(each) for each in self.effect.changes]
        return fingerprint(self.character.stamp, self.offer.price, changes)


@dataclass(frozen=True)
class Purchase:
    preview: Preview
    balance: int


def is_open(request: Request, character: Character, sheet: Sheet) -> bool:
    """Whether the actor can shop for this character."""
    in_play = character.status is Status.ACTIVE
    return in_play and access.may(request, access.PLAY.right, character) and bool(sheet.current.upgrades)


@reads
def browse(request: Request, typed: str | None, typed_stat: str | None = None) -> Shelf | Preview:
    """What a character can buy or, given a stat, that one offer."""
    character = access.find(request, access.PLAY, typed)
    sheet = _selling(request, character)
    if typed_stat is None:
        return _shelf(request, character, sheet)
    return _preview(request, character, sheet, access.find_stat(sheet.made_under, typed_stat))


@reads
def shelf(request: Request, character_id: int) -> Shelf:
    """Everything that the game sells, priced for this character."""
    character = access.load(request, access.PLAY, character_id)
    return _shelf(request, character, _selling(request, character))


@reads
def preview(request: Request, character_id: int, key: str) -> Preview:
    """What one upgrade would cost and change."""
    character = access.load(request, access.PLAY, character_id)
    return _preview(request, character, request.sheet(character), key)


@writes
def buy(request: Request, character_id: int, key: str, terms: str) -> Purchase | Preview:
    """The purchase, or if anything has changed since it was shown, a fresh preview and no charge."""
    offered = preview.run(request, character_id, key)
    offer = offered.offer
    if offered.terms != terms or offer.refusal:
        return offered
    character = record(request, offered.character, replace(offer.entry, for_player=offered.for_player))
    deed = f"bought {offer.name} +{offer.amount} for {character.name}"
    if offered.for_player:
        request.log(f"{deed}, on behalf of {character.owner_name}: {offer.price:,} XP.", character)
        news = f"A GM {deed} on your behalf: {offer.price:,} XP. /xp log has the balance."
        tell_player(request, character, news, offered.effect)
    else:
        request.log(f"{deed}: {offer.price:,} XP.", character)
    return Purchase(offered, character.progress.xp)


@writes
def spend(
    request: Request, typed: str | None, typed_amount: str, typed_reason: str
) -> tuple[Character, Entry]:
    """Record a purchase that the game file does not model."""
    character = access.find(request, access.OWN_ACTIVE, typed)
    entry = Entry(Kind.SPEND, -read_amount(typed_amount), reason=checked_reason(typed_reason))
    if not entry.reason:
        raise Refusal("Say what the XP was spent on.")
    request.log(f"spent {-entry.xp:,} XP for {character.name}: {entry.reason}", character)
    return record(request, character, entry), entry


@reads
def on_sale(request: Request, typed: str | None) -> list[tuple[str, str]]:
    """For autocomplete: the name and key of each number that a character can buy."""
    sheet = request.sheet(access.find(request, access.PLAY, typed))
    return [(sheet.names[key], key) for key in shop.for_sale(sheet)]


def _selling(request: Request, character: Character) -> Sheet:
    sheet = request.sheet(character)
    if not shop.for_sale(sheet):
        raise Refusal(f"{sheet.made_under.name} sells nothing for XP. /xp spend records any other purchase.")
    return sheet


def _is_for_player(request: Request, character: Character) -> bool:
    return not character.npc and not request.is_player_of(character)


def _shelf(request: Request, character: Character, sheet: Sheet) -> Shelf:
    return Shelf(character, shop.offers(sheet), sheet.values, _is_for_player(request, character))


def _preview(request: Request, character: Character, sheet: Sheet, key: str) -> Preview:
    if key not in shop.for_sale(sheet):
        raise Refusal(f"{sheet.names.get(key, 'That')} is not for sale. /upgrade lists what is.")
    offer = shop.offer(sheet, key)
    after = sheet.after(offer.entry)
    odds = effects.typical_odds(sheet, after, key)
    return Preview(character, offer, effect_of(sheet, after), odds, _is_for_player(request, character))
