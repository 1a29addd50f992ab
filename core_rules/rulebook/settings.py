"""The keys of a game that people can be told about and, where the game lets them, can change."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.schema.keys import HouseRuleKind, Reads
from core_rules.schema.parts import Declared, Part, Path, declarations, parts_of
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import fold, one_line
from core_rules.text.names import handle_of

Value = int | bool | str | None


@dataclass(frozen=True)
class Setting:
    kind: HouseRuleKind
    key: str
    """Built from ids, so that it survives a new version of the game. Servers store it."""
    label: str
    path: Path
    value: Value
    may_be_none: bool = False
    takes_formula: bool = False
    takes_money: bool = False

    @property
    def token(self) -> str:
        return handle_of(self.key)

    @property
    def is_discount(self) -> bool:
        return self.path[-2:-1] == ("discounts",)

    def read(self, typed: str) -> Value:
        text = fold(typed).replace("−", "-")
        if self.may_be_none and text in ("", "none", "no limit"):
            return None
        if self.takes_money:
            if text.isdigit() and text != "0":
                raise Refusal(f"Name the coin too. It is {shown(self.value)} in the game's file.")
            return 0 if text == "0" else one_line(typed)
        try:
            if text.startswith("-"):
                return -read_amount(text[1:], 0)
            return read_amount(text, 0)
        except Refusal:
            if self.takes_formula and ("score" in text or isinstance(self.value, str)):
                return one_line(typed)
            raise


def shown(value: Value) -> str:
    """A setting's value in words."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return "no limit" if value is None else value


def settings(game: Game, standard: Game | None = None) -> dict[str, Setting]:
    """What the game file lets a table change, by key.

    For a game under house rules, `standard` is the game without them. It decides what is offered, so that a
    step which a table has made required can be made optional again.
    """
    whole_game, *parts = zip(parts_of(game.definition), parts_of((standard or game).definition), strict=True)
    found: dict[str, Setting] = {}
    for part, in_file in (*parts, whole_game):
        for declared in declarations(type(part.model)):
            if declared.key.house in game.definition.house_rules and in_file.model.offers_setting(
                declared.name
            ):
                found |= {each.key: each for each in _settings_of(game, part, declared)}
    return found


def label_of(game: Game, part: Part, declared: Declared, item: object = None) -> str:
    """What people call a key of a part, or one item in it."""
    label = declared.key.label or f"{{owner}}: {declared.name.replace('_', ' ')}"
    if item is None:
        return label.format(owner=part.owner or game.name, item=part.position)
    if "{item}" not in label:
        label += " {item}"
    # A table's key is an id, or else a score, which an option with the id "3" must not stand in for.
    name = game.plan.name_of(item) if isinstance(item, str) else item
    return label.format(owner=part.owner, item=name)


def _settings_of(game: Game, part: Part, declared: Declared) -> Iterator[Setting]:
    key, value = declared.key, part.model.enforced(declared.name)
    assert key.house is not None
    items: dict[Any, Value] = value if isinstance(value, dict) else {None: value}
    for item, each in items.items():
        tail = (declared.name,) if item is None else (declared.name, str(item))
        label = label_of(game, part, declared, item)
        takes_formula = key.formula is not None and (key.formula is not Reads.PRICE or item is None)
        address = part.address + ".".join(tail)
        path, takes_money = (*part.path, *tail), key.money and isinstance(each, str)
        yield Setting(key.house, address, label, path, each, key.may_be_none, takes_formula, takes_money)
