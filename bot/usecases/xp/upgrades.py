"""Buying: by a character's player, or by a GM in their place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status, fingerprint
from bot.usecases import access
from bot.usecases.bookkeeping import NewEntry, record, record_together, xp_name_of
from bot.usecases.xp import basket_record, ledger_wording, naming
from bot.usecases.xp.score_changes import Effect, effect_of, tell_player
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.play import basket, effects, shop
from core_rules.play.basket import Basket, Wish
from core_rules.play.sheet import Sheet
from core_rules.text.amounts import read_amount
from core_rules.text.names import checked_reason
from core_rules.text.phrases import SLASH, amount_of
from core_rules.updates import further


@dataclass(frozen=True)
class Preview:
    """All that one Confirm would buy, and what would come of it."""

    character: Character
    basket: Basket
    effect: Effect
    odds: effects.Odds | None
    for_player: bool
    picked: str
    """The key of the last wish, if that has not been put in the kept basket."""
    kept: int
    """How many wishes the kept basket holds, whether or not they are part of this."""
    reasons: Sequence[str] = ()
    """Why Suggested filled the basket so."""

    @property
    def is_single(self) -> bool:
        """Whether it is one purchase that leaves the kept basket out."""
        return bool(self.picked) and len(self.basket.wishes) == 1

    @property
    def entries(self) -> list[LedgerEntry]:
        return [replace(offer.entry, for_player=self.for_player) for offer in self.basket.offers]

    @property
    def terms(self) -> str:
        """Everything that the buyer was shown. A Confirm carries this, and buys only if it still holds."""
        prices = [offer.price for offer in self.basket.offers]
        changes = [vars(each) for each in self.effect.changes + self.effect.pools]
        return fingerprint(self.character.stamp, prices, changes, repr(list(self.basket.wishes)))


@dataclass(frozen=True)
class Purchase:
    preview: Preview
    balance: int
    level_goes_on: bool = False
    """Whether a level has more for the buyer to decide, such as the skills that a feat has just brought."""
    brought_points: bool = False
    """Whether that is points which came with this purchase, so that their shop can open at once."""


@dataclass(frozen=True)
class Spent:
    character: Character
    entry: LedgerEntry
    xp_name: str


def is_open(request: Request, character: Character, sheet: Sheet) -> bool:
    """Whether the actor can shop for this character."""
    in_play = character.status is Status.ACTIVE
    return in_play and access.may(request, access.PLAY.right, character) and shop.sells_anything(sheet)


def is_for_player(request: Request, character: Character) -> bool:
    """Whether a GM is shopping in the player's place."""
    return not character.npc and not request.is_player_of(character)


@reads
def preview(request: Request, character_id: int, pressed: str) -> Preview:
    """What one upgrade by itself would cost and change."""
    character = access.load(request, access.PLAY, character_id)
    sheet = request.sheet(character)
    return single_preview(request, character, sheet, naming.key_of(pressed, sheet.names))


@writes
def buy(request: Request, character_id: int, pressed: str, terms: str) -> Purchase | Preview:
    """Buy one upgrade, and leave the basket as it is."""
    return pay(request, preview.run(request, character_id, pressed), terms)


@writes
def spend(request: Request, typed: str | None, typed_amount: str, typed_reason: str) -> Spent:
    """Record a purchase that the game file does not model."""
    character = access.find(request, access.OWN_ACTIVE, typed)
    xp_name = xp_name_of(request, character)
    entry = LedgerEntry(Kind.SPEND, -read_amount(typed_amount), reason=checked_reason(typed_reason))
    if not entry.reason:
        raise Refusal("Say what it was spent on.")
    request.log(f"spent {amount_of(-entry.xp, xp_name)} for {character.name}: {entry.reason}", character)
    return Spent(record(request, character, entry), entry, xp_name)


def single_preview(request: Request, character: Character, sheet: Sheet, key: str) -> Preview:
    """One purchase, apart from whatever is in the basket."""
    if not shop.is_for_sale(sheet, key):
        raise Refusal(f"{sheet.names.get(key, 'That')} is not for sale. {SLASH}upgrade lists what is.")
    kept = basket_record.load(request, character.id)
    return preview_of(request, character, sheet, [Wish(key)], picked=key, kept=len(kept.wishes))


def preview_of(
    request: Request, character: Character, sheet: Sheet, wishes: list[Wish], *, picked: str, kept: int
) -> Preview:
    """The wishes, judged by the character and the rules as they are now."""
    filled = basket.fill(sheet, wishes)
    odds = None
    if len(filled.names) == 1 and wishes[0].key in sheet.names:
        odds = effects.typical_odds(sheet, filled.after, wishes[0].key)
    effect = effect_of(sheet, filled.after)
    return Preview(character, filled, effect, odds, is_for_player(request, character), picked, kept)


def pay(request: Request, offered: Preview, terms: str) -> Purchase | Preview:
    """The purchase, or if anything has changed since it was shown, the fresh preview and no charge."""
    if offered.terms != terms or not offered.basket.can_be_bought:
        return offered
    entries, sheet = offered.entries, offered.basket.after
    character = record_together(request, [NewEntry(offered.character, entry) for entry in entries])[-1]
    deed = f"bought {ledger_wording.goods(entries, sheet, just_bought=True)} for {character.name}"
    cost = ledger_wording.cost(entries, sheet)
    if offered.for_player:
        request.log(f"{deed}, on behalf of {character.owner_name}: {cost}.", character)
        news = f"A GM {deed} on your behalf: {cost}. {SLASH}xp log has the balance."
        tell_player(request, character, news, offered.effect)
    else:
        request.log(f"{deed}: {cost}.", character)
    if not any(entry.pool for entry in entries) or offered.for_player or character.update_waits:
        return Purchase(offered, character.progress.xp)
    if further.level_decisions(sheet):
        return Purchase(offered, character.progress.xp, level_goes_on=True)
    pools, before = further.level_pools(sheet), request.sheet(offered.character).pools
    brought = any(each.pool.id not in before or each.left > before[each.pool.id].left for each in pools)
    return Purchase(offered, character.progress.xp, bool(pools), brought)
