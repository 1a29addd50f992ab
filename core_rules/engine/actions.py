"""The actions of a thing, with all that the game says once for its kind."""

from typing import Any

from core_rules.schema.game import GameDefinition
from core_rules.schema.things import ITS_NAME, Action, ActionDefaults, Thing

_ADDED_UP = ("tags", "shows")


def actions_of(game: GameDefinition, thing: Thing, tags: frozenset[str]) -> tuple[Action, ...]:
    """Those that the game gives to all its kind, and its own, which take the place of any of their name."""
    actions = {}
    for action in game.actions:
        if not tags.isdisjoint(action.each):
            name = action.called.replace(ITS_NAME, thing.name)
            actions[name] = action.model_copy(update={"name": name})
    actions |= {action.name: action for action in thing.actions}
    whole = []
    for name, action in actions.items():
        known_by = tags.union(action.tags) if name == thing.name else frozenset(action.tags)
        for defaults in game.action_defaults:
            if not known_by.isdisjoint(defaults.among):
                action = _with_defaults(action, defaults)
        whole.append(action)
    return tuple(whole)


def _with_defaults(action: Action, defaults: ActionDefaults) -> Action:
    keys: dict[str, Any] = {}
    for key, field in Action.model_fields.items():
        own, given = getattr(action, key), getattr(defaults, key)
        if key in _ADDED_UP:
            keys[key] = (*given, *own)
        elif key == "when" and own and given:
            keys[key] = f"({given}) and ({own})"
        elif own == field.default:
            keys[key] = given
    return action.model_copy(update=keys)
