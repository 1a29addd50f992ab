"""What somebody meant by the name of an item, which may have an amount in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core_rules.character.belongings import Inventory, Item
from core_rules.engine.game import Game
from core_rules.engine.money import Coins
from core_rules.engine.problems import Code
from core_rules.play import carrying
from core_rules.play.purse import Purse
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.names import matches
from core_rules.text.phrases import listed
from core_rules.wording.problems import refusal

_LONGEST = 150
_COUNT = r"(?P<count>\d[\d,.]*k?)"
_SIGN = re.compile(r"([-+−–]?) ?(.*)")
_TIMES = (
    re.compile(rf"(?P<name>.+?)(?: ?×| x) ?{_COUNT}", re.IGNORECASE),
    re.compile(rf"{_COUNT} ?(?:× ?|x )(?P<name>.+)", re.IGNORECASE),
)
_BEFORE = re.compile(rf"{_COUNT} ?(?P<name>[^\d,.].*)", re.IGNORECASE)
_NO_WHOLE_NUMBER = re.compile(r"(?P<count>\d+[d/]\d+(?: ?[-+*x×] ?\d+)?) ?(?P<name>\D.*)", re.IGNORECASE)
"""Such as "3d6 silver" or "1/2 gp"."""
_PLURAL_ENDING = re.compile(r"e?s(?= |$)", re.IGNORECASE)
_AFTER = re.compile(rf"(?P<name>.*?\D):? {_COUNT}", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """So many of an item. Below 0, they are taken away."""

    name: str
    quantity: int


@dataclass(frozen=True)
class TypedItems:
    """Reads names for one character, whose table plays `game`."""

    game: Game
    inventory: Inventory

    def money(self, typed: str, quantity: str = "", held_first: bool = False) -> Coins | None:
        """The sum that was typed, without its sign. With `held_first`, an item of that very name is meant."""
        currency, held = self.game.currency, self.inventory.get(typed)
        key = currency.ids.get(name_key(typed))
        if key and name_key(quantity) == carrying.ALL:
            count = Purse(currency, self.inventory, "").coins.get(key)
            return {key: count} if count else None
        if key:
            return {key: read_amount(quantity.strip() or "1")}
        if held and held_first:
            return None
        coins = currency.read(_without_sign(typed)[1])
        if coins and quantity.strip():
            raise refusal(Code.AMOUNT_TWICE, typed=typed)
        return coins

    def to_add(self, typed: str, quantity: str) -> list[Reading]:
        """What an addition could mean. If there are two, the first is the amount and the second the name."""
        typed = one_line(typed)
        sign, rest = _without_sign(typed)
        if quantity.strip():
            several = read_amount(quantity)
            return [Reading((several > 1 and self._known(typed)) or typed, several)]
        if re.fullmatch(_COUNT, rest):
            raise refusal(Code.AMOUNT_OF_NOTHING, typed=typed)
        odd = _NO_WHOLE_NUMBER.fullmatch(rest)
        if odd and self._known(odd["name"]) and not self._known(typed):
            read_amount(odd["count"])  # refuses it, and says how an amount is written
        whole, parts = Reading(typed, 1), self._split(rest)
        if parts is None:
            return [whole]
        pattern, name, count = parts
        known = self._known(name)
        held = carrying.labelled(self.inventory, known or name) or self.inventory.get(known or name)
        # "+1 sword" and "Key 2" are likelier names than amounts, unless several are carried.
        is_counted = held is not None and held.quantity > 1
        if self._known(typed) and not (sign and is_counted):
            return [whole]
        amount = Reading(known or name, read_amount(count) * (-1 if is_spending(typed) else 1))
        if sign:
            is_sure = is_counted or (amount.quantity < 0 and held is not None)
            if amount.quantity < 0 and held is None:
                raise refusal(Code.NONE_TO_TAKE, typed=typed, name=name)
            if held and is_sure:
                amount = Reading(carrying.labels(self.inventory)[held], amount.quantity)
        elif pattern is _AFTER:
            is_sure = is_counted or name_key(amount.name) in self.game.gear_ids
        elif pattern is _BEFORE:
            is_sure = known is not None
        else:  # the x of "Plank 2 x 4" is between two numbers
            is_sure = known is not None or not name[-1 if pattern is _TIMES[0] else 0].isdigit()
        return [amount] if is_sure else [amount, whole]

    def name_and_count(self, typed: str, quantity: str, names: list[str]) -> tuple[str, str]:
        """For something that must be among the names. With no quantity given, the name may hold it."""
        if quantity.strip():
            is_named = matches(typed, {name: [name] for name in names})
            return typed if is_named else self._known(typed) or typed, quantity
        sign, rest = _without_sign(typed)
        parts = self._split(rest)
        # "+1 sword" is not one of the plain swords.
        if parts is None or sign == "+" or matches(typed, {name: [name] for name in names}):
            return typed, "1"
        _, name, count = parts
        return self._known(name) or name, count

    def item(self, reading: Reading, note: str) -> Item:
        """What is added. A label from autocomplete means more of the same, note and all."""
        held = carrying.labelled(self.inventory, reading.name)
        if held and held.key != name_key(reading.name):
            return carrying.checked_item(held.name, reading.quantity, note or held.note)
        namesake = self.inventory.get(reading.name)
        key = self.game.gear_ids.get(name_key(reading.name), "")
        if not (namesake or key):
            self._refuse_a_pattern(reading.name)
        name = namesake.name if namesake else self.game.gear_names.get(key, reading.name)
        return carrying.checked_item(name, reading.quantity, note)

    def _refuse_a_pattern(self, typed: str) -> None:
        """An item that comes in several forms would arrive as a name that does nothing."""
        for pattern in self.game.definition.items:
            if pattern.made_from and name_key(pattern.name) == name_key(typed):
                forms = [item.name for item in self.game.items.values() if pattern.id in item.tags]
                if forms:
                    raise refusal(Code.WHICH_FORM, name=pattern.name, forms=listed(forms, "or", most=4))

    def _known(self, typed: str) -> str | None:
        """The name, or its singular, if that is carried or is in the catalogue."""
        for name in (typed, *_singulars(typed)):
            is_held = self.inventory.get(name) or carrying.labelled(self.inventory, name)
            if is_held or name_key(name) in self.game.gear_ids:
                return name
        return None

    def _split(self, text: str) -> tuple[re.Pattern[str], str, str] | None:
        """The form of a name with an amount in it, the name, and the amount."""
        for pattern in (*_TIMES, _BEFORE, _AFTER) if len(text) <= _LONGEST else ():
            if found := pattern.fullmatch(text):
                is_one_word = pattern is _BEFORE and text == found["count"] + found["name"]
                # "3gp" is an amount, and "3rd key" is not.
                if not is_one_word or self._known(found["name"]):
                    return pattern, found["name"], found["count"]
        return None


def is_spending(typed: str) -> bool:
    """Whether an amount has a minus sign."""
    return _without_sign(typed)[0] not in ("", "+")


def _singulars(typed: str) -> Iterator[str]:
    """Any one word may be the plural, as in "potions of healing" and "Daggers +1"."""
    for ending in _PLURAL_ENDING.finditer(typed[:_LONGEST]):
        yield typed[: ending.end() - 1] + typed[ending.end() :]
        yield typed[: ending.start()] + typed[ending.end() :]


def _without_sign(typed: str) -> tuple[str, str]:
    found = _SIGN.fullmatch(one_line(typed))
    assert found is not None
    return found[1], found[2]
