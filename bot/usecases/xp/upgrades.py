"""Spending XP."""

from dataclasses import dataclass

from bot.records import Character, Status, fingerprint
from bot.request import Request, reads, writes
from bot.usecases import access
from bot.usecases.bookkeeping import record
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.play import shop
from core_rules.play.sheet import Sheet
from core_rules.text.amounts import read_amount
from core_rules.text.names import checked_reason


@dataclass(frozen=True)
class Shelf:
    character: Character
    offers: list[shop.Offer]
    values: dict[str, int]


@dataclass(frozen=True)
class Preview:
    character: Character
    offer: shop.Offer
    changes: list[shop.Change]
    odds: shop.Odds | None

    @property
    def terms(self) -> str:
        """Everything that the player was shown. A Confirm carries this, and buys only if it still holds."""
        return fingerprint(self.character.stamp, self.offer.price, [vars(each) for each in self.changes])


@dataclass(frozen=True)
class Purchase:
    preview: Preview
    balance: int


def is_open(request: Request, character: Character, sheet: Sheet) -> bool:
    in_play = character.status is Status.ACTIVE
    return in_play and access.may(request, access.Right.OWN, character) and bool(sheet.current.upgrades)


@reads
def browse(request: Request, typed: str | None, typed_stat: str | None = None) -> Shelf | Preview:
    character = access.find(request, access.OWN_ACTIVE, typed)
    sheet = _selling(request, character)
    if typed_stat is None:
        return Shelf(character, shop.offers(sheet), sheet.values)
    key = access.find_stat(sheet.made_under, typed_stat)
    return _preview(character, sheet, key)


@reads
def shelf(request: Request, character_id: int) -> Shelf:
    character = access.load(request, access.OWN_ACTIVE, character_id)
    sheet = _selling(request, character)
    return Shelf(character, shop.offers(sheet), sheet.values)


@reads
def preview(request: Request, character_id: int, key: str) -> Preview:
    character = access.load(request, access.OWN_ACTIVE, character_id)
    return _preview(character, request.sheet(character), key)


@writes
def buy(request: Request, character_id: int, key: str, terms: str) -> Purchase | Preview:
    """The purchase, or if anything has changed since it was shown, a fresh preview and no charge."""
    offered = preview.run(request, character_id, key)
    if offered.terms != terms or offered.offer.refusal:
        return offered
    offer, character = offered.offer, record(request, offered.character, offered.offer.entry)
    request.log(f"bought {offer.name} +{offer.amount} for {character.name}: {offer.price:,} XP.", character)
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
    sheet = request.sheet(access.find(request, access.OWN_ACTIVE, typed))
    return [(sheet.made_under.labels[key], key) for key in shop.for_sale(sheet)]


def _selling(request: Request, character: Character) -> Sheet:
    sheet = request.sheet(character)
    if not shop.for_sale(sheet):
        raise Refusal(f"{sheet.made_under.name} sells nothing for XP. /xp spend records any other purchase.")
    return sheet


def _preview(character: Character, sheet: Sheet, key: str) -> Preview:
    if key not in shop.for_sale(sheet):
        raise Refusal(f"{sheet.made_under.labels.get(key, 'That')} is not for sale. /upgrade lists what is.")
    offer = shop.offer(sheet, key)
    after = sheet.after(offer.entry)
    return Preview(character, offer, shop.changes(sheet, after), shop.typical_odds(sheet, after, key))
