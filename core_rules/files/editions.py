"""The two editions of a bundled game that has grown since format 1.

A format 1 character file cannot carry a format 2 game. So a character that uses nothing new is exported with
the game's format 1 edition, under the same house rules, and the import turns that back into the whole game.
"""

from functools import cache
from importlib.resources import files
from typing import Any

from core_rules.errors import Refusal
from core_rules.files.game_file import bundled_games, read_game
from core_rules.game.definition import Game
from core_rules.model.fields import Model
from core_rules.model.parts import Path
from core_rules.rulebook import house_rules
from core_rules.rulebook.settings import Value, settings


def in_format_1(game: Game) -> Game | None:
    """The game as format 1 can hold it, if it is in format 1 or is a bundled game with such an edition."""
    if game.format == 1:
        return game
    if edition := _format_1_editions().get(game.id):
        return _translated(game, bundled_games()[game.id], edition)
    return None


def whole(game: Game) -> Game:
    """Today's bundled game in place of its format 1 edition. Any other game is left as it is."""
    edition = _format_1_editions().get(game.id)
    if edition is None or game.format > 1:
        return game
    return _translated(game, edition, bundled_games()[game.id]) or game


@cache
def _format_1_editions() -> dict[str, Game]:
    paths = files("core_rules").joinpath("format_1_games").iterdir()
    games = [read_game(path.read_bytes()) for path in paths]
    return {game.id: game for game in games}


def _translated(game: Game, source: Game, target: Game) -> Game | None:
    """The target under the game's house rules, if the game is the source with nothing but house rules."""
    if game.digest == source.digest:
        return target
    standard = _values_set(source)
    house = {key: value for key, value in _values_set(game).items() if value != standard.get(key, value)}
    try:
        if house_rules.apply(source, house).model_dump() != game.model_dump():
            return None
        return house_rules.apply(target, house)
    except Refusal:
        return None


def _values_set(game: Game) -> dict[str, Value]:
    """Each setting as the definition writes it. A setting's own value may follow from another."""
    return {key: _value_at(game, setting.path) for key, setting in settings(game).items()}


def _value_at(part: Any, path: Path) -> Any:
    for key in path:
        part = getattr(part, str(key)) if isinstance(part, Model) else part[key]
    return part
