"""A game as a table's house rules leave it."""

from collections.abc import Mapping
from typing import Any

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

# A mistake's advice is written for a file's author, and may name a key that is not a setting.
_BEYOND_HOUSE_RULES = "For what house rules cannot set, edit the file from /ruleset export, and upload it."


def apply(game: Game, house: Mapping[str, Value]) -> Game:
    """The game under house rules that are being chosen. Refuses an unplayable result."""
    changed = apply_stored(game, house)
    already = _hindrances(game)  # an older version may have been stored with one
    _refuse([each for each in _hindrances(changed) if each not in already])
    return changed


def apply_stored(game: Game, house: Mapping[str, Value]) -> Game:
    """The game under house rules that any release accepted, skipping those that it no longer has."""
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
    """The game under stored house rules, or without them if a release changed it so that they do not fit."""
    if not house:
        return game
    try:
        return apply_stored(game, house)
    except Refusal:
        return game
