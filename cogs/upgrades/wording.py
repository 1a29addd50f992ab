"""Phrases that the shop's screens share."""

from bot.records.stored import Character
from bot.usecases.xp import ledger_wording
from cogs.kit.text import bold
from core_rules.play.sheet import Sheet
from core_rules.play.shop import Offer


def price(offer: Offer, sheet: Sheet) -> str:
    """What one offer costs, as plain text."""
    if offer.price is None:
        return "no price"
    text = ledger_wording.cost([offer.entry], sheet)
    if offer.discounted:
        return f"{text} (discount)"
    return text


def on_behalf(character: Character) -> str:
    return f"You are buying on behalf of {bold(character.owner_name)}, who will be told."
