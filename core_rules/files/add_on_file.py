"""Add-ons as files: reading one, checking it against a game, and playing a game with those that fit."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from core_rules import limits
from core_rules.engine.game import Game
from core_rules.errors import Unreadable
from core_rules.files.documents import check_size, read_model
from core_rules.files.game_file import add_on_in, game_in, game_text, is_add_on, toml_document
from core_rules.files.short_forms import GameFile
from core_rules.rulebook.add_ons import AFTER, REMOVE, WITHOUT, AddOn, Merger, Table
from core_rules.rulebook.audit import audit
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted

Misfits = Mapping[str, tuple[str, ...]]
"""Why each add-on does not fit, by its id."""


@dataclass(frozen=True)
class Extended:
    game: Game
    """With the add-ons that fit."""
    misfits: Misfits


@dataclass(frozen=True)
class Checked:
    add_ons: list[AddOn]
    """All of the game's, with the new one among them, ready to store."""
    cautions: list[str]


def read_game_or_add_on(data: bytes) -> Game | AddOn:
    """What a TOML file holds. An add-on has yet to be checked against its game."""
    document = toml_document(data)
    if not is_add_on(document):
        return game_in(document)
    check_size(len(data), limits.ADD_ON_FILE_BYTES, "An add-on")
    return add_on_in(document, game_text(data))


def no_such_game(add_on: AddOn, known: Sequence[str]) -> Unreadable:
    hint = suggestion(add_on.extends, known)
    return Unreadable(f"extends: there is no game called {quoted(add_on.extends)} here. {hint}")


def check_add_on(game: Game, installed: Sequence[AddOn], new: AddOn) -> Checked:
    """Add an add-on after those installed, or in place of the one with its id. Raises `Unreadable`."""
    ids = [each.id for each in installed]
    position = ids.index(new.id) if new.id in ids else len(ids)
    earlier, later = installed[:position], installed[position + 1 :]
    before = extended(game, earlier)
    merger = _merger(game, [*(each for each in earlier if each.id not in before.misfits), new])
    cautions = [str(each) for each in merger.cautions]
    try:
        file, changed = _game_of(merger)
        # A stored game may have what a new file would be refused for, and that is not the add-on's doing.
        if mistakes := file.mistakes(changed):
            had = file.mistakes(before.game)
            _refuse([str(each) for each in mistakes if each not in had])
    except Unreadable as error:
        raise Unreadable(*error.reasons, *cautions) from None
    checked = new.model_copy(
        update={"extends": game.id, "relies_on": tuple(sorted(merger.relied_on[new.id]))}
    )
    return Checked([*earlier, checked, *later], cautions)


def extended(game: Game, add_ons: Sequence[AddOn]) -> Extended:
    """The game with its add-ons, setting aside each that does not fit it and those before."""
    with suppress(Unreadable):
        return Extended(with_all(game, add_ons), {})
    fitting: list[AddOn] = []
    result, misfits = game, {}
    for add_on in add_ons:
        try:
            result = with_all(game, [*fitting, add_on])
            fitting.append(add_on)
        except Unreadable as error:
            misfits[add_on.id] = tuple(error.reasons[:3])
    return Extended(result, misfits)


def with_all(game: Game, add_ons: Sequence[AddOn]) -> Game:
    """Raises `Unreadable` unless they all fit."""
    if not add_ons:
        return game
    _, changed = _game_of(_merger(game, add_ons))
    _refuse([str(each) for each in audit(changed)])
    return changed


def _merger(game: Game, add_ons: Sequence[AddOn]) -> Merger:
    merger = Merger(json.loads(game.as_json), GameFile)
    for add_on in add_ons:
        merger.add(add_on)
    return merger


def _game_of(merger: Merger) -> tuple[GameFile, Game]:
    _refuse([str(each) for each in merger.mistakes])
    file, problems = read_model(GameFile, merger.document)
    _refuse(problems)
    game = file.in_full()
    check_size(len(game.as_json), limits.EXTENDED_GAME_BYTES, "A game with its add-ons")
    return file, game


def _refuse(reasons: Sequence[str]) -> None:
    if reasons:
        raise Unreadable(*reasons[: limits.MISTAKES_LISTED])


def add_on_schema() -> Table:
    """The JSON Schema of game files with nothing required, and with the keys that only add-ons have."""
    # With no `kind`, a step fits more than one of the kinds.
    schema: Table = json.loads(json.dumps(GameFile.model_json_schema()).replace('"oneOf":', '"anyOf":'))
    without = {WITHOUT: {"type": ["string", "array"], "items": {"type": "string"}}}
    for table in schema["$defs"].values():
        table.pop("required", None)
        if "properties" in table:
            table["properties"] |= {REMOVE: {"type": "boolean"}, AFTER: {"type": "string"}, **without}
    schema["properties"] |= {"extends": {"type": "string"}, **without}
    return schema | {"description": "An add-on for Charsmith.", "required": ["extends", "name"]}
