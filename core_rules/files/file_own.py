"""A player's own counters, actions and bonuses, and the numbers set on an NPC, as a file has them."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from core_rules.character.own_things import OwnAction, OwnBonus, OwnCounter, OwnThing, OwnThings, own_id
from core_rules.creation.carry_over import can_be_set
from core_rules.dice.expression import has_dice
from core_rules.dice.reading import read_dice
from core_rules.engine.game import Game
from core_rules.engine.problems import Code, Problem
from core_rules.engine.uses import formulas_in_dice
from core_rules.errors import Refusal
from core_rules.files.character_keys import CharacterFile
from core_rules.formulas.formula import parse
from core_rules.play.own_things.boxes import KINDS, summary_of
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key, snake_case
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted

_OWN_THINGS = TypeAdapter(OwnThings)


def own_keys(sheet: Sheet) -> dict[str, Any]:
    """Only those that hold anything."""
    keys = {
        "numbers": dict(sheet.build.numbers),
        "own_things": _OWN_THINGS.dump_python(sheet.progress.own_things, mode="json", exclude_defaults=True),
    }
    return {key: value for key, value in keys.items() if value}


def read_numbers(file: CharacterFile, game: Game) -> tuple[dict[str, int], list[str]]:
    """The numbers that a GM set, by key, and the mistakes among them."""
    if file.numbers and not file.npc:
        return {}, ["numbers: only an NPC can have its numbers set directly. Remove this key."]
    names = {key: name for key, name in game.names.items() if can_be_set(game, key)}
    keys = {snake_case(name): key for key, name in names.items()} | {key: key for key in names}
    numbers, mistakes = {}, []
    for typed, value in file.numbers.items():
        if typed in keys:
            numbers[keys[typed]] = value
        else:
            hint = suggestion(typed, names.values())
            mistakes.append(f"numbers: {game.name} has no derived stat {quoted(typed)}. {hint}")
    return numbers, mistakes


def with_own_things(sheet: Sheet, file: CharacterFile) -> tuple[Sheet, list[str]]:
    """The sheet with the file's own things, and what is wrong with those under any game.

    An id that the game lacks is no mistake, for an update may have taken that stat away. It counts as 0.
    """
    things: dict[str, OwnThing] = {}
    mistakes, names = [], set()
    for thing in _OWN_THINGS.validate_python(file.own_things.model_dump()):
        thing = replace(thing, id=thing.id or own_id(thing.name))
        try:
            if thing.id in things or (type(thing), name_key(thing.name)) in names:
                raise Refusal("another has the same name or id. Keep one.")
            _check(thing)
            things[thing.id] = thing
            names.add((type(thing), name_key(thing.name)))
        except Refusal as refusal:
            mistakes.append(f"own_things: {quoted(thing.name)}: {refusal.reasons[0]}")
    own = OwnThings.of(list(things.values()))
    sheet = sheet.with_progress(replace(sheet.progress, own_things=own))
    return _with_counters_by_name(sheet), mistakes


def notes_for_a_gm(sheet: Sheet) -> list[Problem]:
    notes = []
    for thing in sheet.progress.own_things:
        values = {"kind": KINDS[type(thing)], "name": thing.name, "does": summary_of(sheet, thing)}
        notes.append(Problem(Code.BRINGS_ITS_OWN, "", values, thing.id))
    return notes


def _check(thing: OwnThing) -> None:
    formulas, dice = [], []
    if isinstance(thing, OwnCounter):
        formulas = [thing.max]
        if thing.damage == "fills" and not thing.max:
            raise Refusal("a counter that damage fills needs a max.")
    elif isinstance(thing, OwnAction):
        dice = [thing.roll, thing.result]
    elif isinstance(thing, OwnBonus):
        dice, formulas = [thing.amount], [thing.amount] if thing.numbers else []
        if thing.numbers and (not thing.amount or has_dice(read_dice(thing.amount, formulas=True))):
            raise Refusal("a bonus to numbers needs an amount without dice.")
    for text in filter(None, dice):
        formulas += formulas_in_dice(text)
        read_dice(text, formulas=True)
    # A total runs over the catalogue, and only a game's audit bounds that work.
    if any(parse(text).totals for text in filter(None, formulas)):
        raise Refusal("count and sum cannot be used here.")


def _with_counters_by_name(sheet: Sheet) -> Sheet:
    """Elsewhere in a file, an own counter may go by its name, unless one of the game's has that id."""
    progress, own = sheet.progress, sheet.progress.own_things
    ids = {snake_case(counter.name): counter.id for counter in own.counters}
    for counter in (*sheet.made_under.counters, *sheet.current.counters):
        ids.pop(counter.id, None)
    actions = tuple(replace(each, paid_with=ids.get(each.paid_with, each.paid_with)) for each in own.actions)
    damage = {ids.get(key, key): taken for key, taken in progress.damage.items()}
    counters = {ids.get(key, key): value for key, value in progress.counters.items()}
    own = replace(own, actions=actions)
    return sheet.with_progress(replace(progress, damage=damage, counters=counters, own_things=own))
