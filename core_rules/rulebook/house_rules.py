"""A game as a table's house rules leave it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.rulebook.audit import audit
from core_rules.rulebook.budgets import unspendable_budgets
from core_rules.rulebook.check_audit import unrollable_pools
from core_rules.rulebook.mistakes import Mistake, describe
from core_rules.rulebook.settings import Setting, Value, settings
from core_rules.schema.game import GameDefinition
from core_rules.schema.parts import parts_of
from core_rules.text.phrases import SLASH

# A mistake's advice is written for a file's author, and may name a key that is not a setting.
_BEYOND_HOUSE_RULES = (
    f"For what house rules cannot set, edit the file from {SLASH}ruleset export, and upload it."
)


def apply(game: Game, house: Mapping[str, Value]) -> Game:
    """The game under house rules, skipping any that it has no setting for. Refuses an unplayable result."""
    known, document = settings(game), game.definition.model_dump(mode="json")
    chosen = {known[key]: value for key, value in house.items() if key in known}
    for setting, value in chosen.items():
        table: Any = document
        for part in setting.path[:-1]:
            table = table[part]
        table[setting.path[-1]] = value
    try:
        changed = Game(GameDefinition.model_validate(document))
    except ValidationError as invalid:
        raise Refusal(f"That setting {describe(document, invalid.errors()[0]).text}") from None
    _check_none_gives_way(changed, chosen)
    _refuse(audit(changed))
    already = _hindrances(game)  # an older version may have been stored with one
    _refuse([each for each in _hindrances(changed) if each not in already])
    return changed


def _hindrances(game: Game) -> list[Mistake]:
    return [*unspendable_budgets(game), *unrollable_pools(game)]


def _refuse(mistakes: list[Mistake]) -> None:
    if mistakes:
        first, *rest = (mistake.text[0].upper() + mistake.text[1:] for mistake in mistakes)
        raise Refusal(f"That would leave the game unplayable. {first}", *rest, _BEYOND_HOUSE_RULES)


def _check_none_gives_way(changed: Game, chosen: Mapping[Setting, Value]) -> None:
    """A file's ceiling gives way to a higher maximum; one that the table chose must not be ignored so."""
    ceilings = {
        setting.path[:-1]: value for setting, value in chosen.items() if setting.path[-1] == "ceiling"
    }
    for part in parts_of(changed.definition) if ceilings else ():
        if part.path in ceilings and (enforced := part.model.enforced("ceiling")) != ceilings[part.path]:
            raise Refusal(
                f"{part.owner}: the highest score in play, {ceilings[part.path]}, cannot be below a new "
                f"character's highest score, {enforced}. Change that one first."
            )


def playable(game: Game, house: Mapping[str, Value]) -> Game:
    """The game under those of its stored house rules that fit it."""
    return fitted(game, house).game


class Fitted(NamedTuple):
    game: Game
    values: dict[str, Value]
    """The house rules that it is under."""


def fitted(game: Game, house: Mapping[str, Value]) -> Fitted:
    """A rule that leaves the game unplayable, as after a new version or release, gives way to the others."""
    known = settings(game) if house else {}
    rules = [(key, value) for key, value in house.items() if key in known]
    result = _with_more(game, Fitted(game, {}), rules)
    # A rule may fit only beside a later one, as a large budget does beside a higher maximum.
    return _with_more(game, result, [rule for rule in rules if rule[0] not in result.values])


def _with_more(game: Game, so_far: Fitted, rules: list[tuple[str, Value]]) -> Fitted:
    """Each try compiles the game, so the rules at fault are found by halving."""
    if not rules:
        return so_far
    values = so_far.values | dict(rules)
    try:
        return Fitted(apply(game, values), values)
    except Refusal:
        if len(rules) == 1:
            return so_far
    half = len(rules) // 2
    return _with_more(game, _with_more(game, so_far, rules[:half]), rules[half:])
