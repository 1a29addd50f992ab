"""Filling a basket and buying it. Each person has one for each character that they shop for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.usecases import access
from bot.usecases.xp import basket_record, naming, upgrades
from bot.usecases.xp.basket_record import Kept, Typed
from bot.usecases.xp.naming import Blank
from bot.usecases.xp.upgrades import Preview, Purchase
from core_rules.errors import Refusal
from core_rules.play import basket, shop
from core_rules.play.basket import Wish
from core_rules.play.sheet import Sheet
from core_rules.play.suggested_purchases import suggested_purchases
from core_rules.text.phrases import SLASH
from core_rules.updates import further
from core_rules.wording.problems import refusal_of


@dataclass(frozen=True)
class Writing:
    """The form for an own entry."""

    character: Character
    blank: Blank
    typed: Typed
    refusals: tuple[str, ...] = ()


@reads
def preview(request: Request, character_id: int, pressed: str = "") -> Preview:
    """The basket, with one more purchase if one was picked."""
    character = access.load(request, access.PLAY, character_id)
    sheet, wishes = request.sheet(character), list(basket_record.load(request, character_id).wishes)
    kept, key = len(wishes), ""
    if pressed:
        key = _key_for_sale(sheet, wishes, pressed)
        wishes.append(Wish(key))
        basket.check_room(sheet, wishes)
    return upgrades.preview_of(request, character, sheet, wishes, picked=key, kept=kept)


@writes
def add(request: Request, character_id: int, pressed: str, size_seen: int) -> bool:
    """Put a purchase in the basket, unless that has changed in size, as it has by a double click."""
    character = access.load(request, access.PLAY, character_id)
    wishes = list(basket_record.load(request, character_id).wishes)
    if len(wishes) != size_seen:
        return False
    sheet = request.sheet(character)
    wishes.append(Wish(_key_for_sale(sheet, wishes, pressed)))
    basket.check_room(sheet, wishes)
    _keep(request, character, wishes)
    return True


@writes
def add_several(request: Request, character_id: int, pressed: Sequence[str]) -> Preview:
    """Put purchases that were ticked together in the basket."""
    character = access.load(request, access.PLAY, character_id)
    sheet, wishes = request.sheet(character), list(basket_record.load(request, character_id).wishes)
    for token in pressed:
        wishes.append(Wish(_key_for_sale(sheet, wishes, token)))
    basket.check_room(sheet, wishes)
    _keep(request, character, wishes)
    return preview.run(request, character_id)


@writes
def add_suggested(request: Request, character_id: int) -> Preview:
    """Fill the basket with what the game suggests for the points that levels have given."""
    character = access.load(request, access.PLAY, character_id)
    sheet, kept = request.sheet(character), basket_record.load(request, character_id).wishes
    pool_ids = {balance.pool.id for balance in further.level_pools(sheet)}
    wishes, reasons = suggested_purchases(sheet, kept, pool_ids)
    if not wishes:
        raise Refusal(
            f"There is nothing to suggest for {character.name}. {SLASH}upgrade lists what is for sale."
        )
    _keep(request, character, wishes)
    return replace(preview.run(request, character_id), reasons=reasons)


@writes
def take_out(request: Request, character_id: int, pressed: str) -> None:
    """Take all of one thing out of the basket."""
    character = access.load(request, access.PLAY, character_id)
    wishes = basket_record.load(request, character_id).wishes
    key = naming.key_of(pressed, [wish.key for wish in wishes])
    _keep(request, character, [wish for wish in wishes if wish.key != key])


@writes
def empty(request: Request, character_id: int) -> None:
    """Take everything out of the basket."""
    _keep(request, access.load(request, access.PLAY, character_id), [])


@writes
def buy(request: Request, character_id: int, pressed: str, terms: str) -> Purchase | Preview:
    """Buy all that `preview` showed, or nothing."""
    result = upgrades.pay(request, preview.run(request, character_id, pressed), terms)
    if isinstance(result, Purchase):
        _keep(request, result.preview.character, [])
    return result


@reads
def start_writing(request: Request, character_id: int, step_id: str) -> Writing:
    """The form, with the words of the last one if that was refused."""
    character = access.load(request, access.PLAY, character_id)
    kept = basket_record.load(request, character_id)
    if len(kept.wishes) >= basket.room(request.sheet(character)):
        raise Refusal("Your basket is full. Confirm it or take something out, then write this in.")
    typed = Typed(step_id=step_id)
    if kept.refused and kept.refused.step_id == step_id:
        typed = kept.refused
    return Writing(character, _blank(request.sheet(character), step_id), typed)


@writes
def write_in(request: Request, character_id: int, typed: Typed) -> Writing | None:
    """Put an own entry in the basket. If it is refused, gives the reasons and keeps the words."""
    character = access.load(request, access.PLAY, character_id)
    kept = basket_record.load(request, character_id)
    sheet = request.sheet(character)
    blank = _blank(sheet, typed.step_id)
    with_entries = sheet
    for wish in kept.wishes:
        if wish.new_entry:
            with_entries = with_entries.with_written(wish.key, wish.new_entry)
    try:
        entry = blank.read(typed.name, typed.note, typed.link)
        wishes = [*kept.wishes, basket.wish_for_own(with_entries, blank.step, entry)]
        basket.check_room(sheet, wishes)
        # An entry that cannot be bought would hold up everything that is picked after it.
        known = basket.fill(sheet, kept.wishes).problems
        if added := [problem for problem in basket.fill(sheet, wishes).problems if problem not in known]:
            raise refusal_of(added)
        basket_record.save(request, Kept(character=character.id, wishes=tuple(wishes)))
    except Refusal as refusal:
        basket_record.save(request, kept.model_copy(update={"refused": typed}))
        return Writing(character, blank, typed, tuple(refusal.reasons))
    return None


def _keep(request: Request, character: Character, wishes: list[Wish]) -> None:
    """A refused entry's words are kept too, since these purchases may be what it lacked."""
    kept = basket_record.load(request, character.id)
    basket_record.save(request, kept.model_copy(update={"wishes": tuple(wishes)}))


def _key_for_sale(sheet: Sheet, wishes: list[Wish], pressed: str) -> str:
    """What is in the basket may have brought the number in, so a key that the game lists is enough here."""
    known = {*sheet.names, *sheet.made_under.names, *(wish.key for wish in wishes)}
    key = naming.key_of(pressed, known)
    if key not in known or sheet.current.upgrade_for(key) is None:
        raise Refusal(f"{sheet.names.get(key, 'That')} is not for sale. {SLASH}upgrade lists what is.")
    return key


def _blank(sheet: Sheet, step_id: str) -> Blank:
    for step in shop.steps_selling_own_entries(sheet):
        if step.id == step_id:
            return naming.blank(sheet, step)
    raise Refusal(f"This character cannot write in such an entry. {SLASH}upgrade lists what is for sale.")
