"""Changing counters: /counter, /damage and /heal."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status
from bot.usecases import access
from bot.usecases.parties import parties
from bot.usecases.play import moving
from bot.usecases.play.moving import Changed, Sheets, Target
from core_rules.dice.expression import Expression
from core_rules.engine.counters import CounterState
from core_rules.engine.numbers import counter_key
from core_rules.errors import Refusal
from core_rules.play.counter_changes import AskedChange, exact_moves_for, for_damage, moves_for
from core_rules.play.counters import MoveKind
from core_rules.play.rolls import look_up
from core_rules.play.sheet import Sheet
from core_rules.text.names import initials, matches, pick
from core_rules.text.phrases import SLASH, listed, quoted

_HARM = (MoveKind.DAMAGE, MoveKind.HEALING)
_TAKING = (MoveKind.DAMAGE, MoveKind.LOSS, MoveKind.SPENDING)


@writes
def change_counter(
    request: Request, which: str | int | None, change: AskedChange, typed_counter: str | None = None
) -> Changed:
    """Move one character's counter."""
    character = access.typed_or_pressed(request, access.PLAY, which or "")
    sheet = request.sheet(character)
    counter = for_damage(sheet.counters)
    if sheet.counters and (typed_counter or change.kind not in _HARM):
        shorts = sheet.current.definition.sheet.short
        counter = named(sheet.counters, typed_counter or _main_counter([sheet]), shorts)
    if counter is None:
        raise lack_of(sheet, character, "damage" if change.kind in _HARM else "counters")
    change = change.with_dice_rolled(partial(look_up, sheet), request.rng)
    moves = exact_moves_for(change, counter, sheet.counters, character.name)
    is_given = counter.definition.gm_gives
    if is_given and not request.is_gm and any(m.key == counter.key and m.kind not in _TAKING for m in moves):
        raise Refusal(f"Only a GM can give, set or reset {counter.name}. You can spend it, with -1.")
    changed = moving.make(request, [Target(character, sheet, moves)], gm_only=is_given and request.is_gm)
    return replace(changed, rolled=change.rolled)


@reads
def party_sheets(request: Request, which: str | int) -> tuple[int, Sheets]:
    """A party's id, and the sheets of its members in play for `moving.evaluate`."""
    party = parties.to_change.run(request, which)
    in_play = [each for each in parties.members(request, party) if each.status is Status.ACTIVE]
    return party.id, {each.id: request.sheet(each) for each in in_play}


@writes
def change_party_counters(
    request: Request, party_id: int, change: AskedChange, typed_counter: str | None, evaluated: Sheets
) -> list[Changed]:
    """Move a counter of each member."""
    party = parties.to_change.run(request, party_id)
    members = parties.members(request, party)
    change = change.with_dice_rolled(_on_no_sheet, request.rng)
    targets = _party_targets(request, members, change, typed_counter, evaluated)
    if not targets:
        what = "anything to heal" if change.kind in _HARM else "a counter"
        raise Refusal(f"Nobody in {party.name} is in play with {what}.")
    return [replace(each, rolled=change.rolled) for each in moving.make_for_party(request, members, targets)]


def _on_no_sheet(name: str) -> Expression:
    raise Refusal(f"A party shares one roll, so it cannot read {quoted(name)} from a sheet. Give the number.")


def lack_of(sheet: Sheet, character: Character, what: str) -> Refusal:
    """For a character that has no counter to change."""
    if len(sheet.current.counters) > len(sheet.counters):
        return Refusal(
            f"{sheet.made_under.name} tracks no {what} for {character.name} yet. "
            f"{SLASH}character update adds the parts of the game that they lack."
        )
    return Refusal(f"{sheet.made_under.name} tracks no {what}.")


def _party_targets(
    request: Request, members: list[Character], change: AskedChange, typed: str | None, evaluated: Sheets
) -> list[Target]:
    in_play = [each for each in members if each.status is Status.ACTIVE]
    sheets = [moving.sheet_of(request, each, evaluated) for each in in_play]
    everyones = [counter for sheet in sheets for counter in sheet.counters]
    if not everyones:
        return []
    # What is typed must mean one counter for the whole party. Untyped healing goes to each member's own.
    key = None
    if typed or change.kind not in _HARM:
        key = named(everyones, typed or _main_counter(sheets)).key
    targets = []
    for character, sheet in zip(in_play, sheets, strict=True):
        own = sheet.counters
        if counter := for_damage(own) if key is None else _with_key(own, key):
            targets.append(Target(character, sheet, moves_for(change, counter, own)))
    return targets


def _main_counter(sheets: list[Sheet]) -> str | None:
    """The key of the one counter that all of a game's characters have, if it is the one for damage."""
    common = {}
    for sheet in sheets:
        game, had = sheet.made_under, {counter.key for counter in sheet.counters}
        for each in game.counters:
            if each.id in had and not each.when and counter_key(each.id) not in game.plan.gifts:
                common[each.id] = each
    return next((key for key, each in common.items() if each.damage), None) if len(common) == 1 else None


def named(
    counters: list[CounterState], typed: str | None, shorts: Mapping[str, str] | None = None
) -> CounterState:
    """The counter whose key or name was typed or, with none typed, the only one."""
    by_key = {counter.key: counter for counter in counters}
    if typed in by_key:
        return by_key[typed]
    if typed:
        spellings = {key: [counter.name, key] for key, counter in by_key.items()}
        if not matches(typed, spellings):
            spellings = {key: [name, initials(name), *name.split()] for key, (name, _) in spellings.items()}
            for key, short in (shorts or {}).items():
                spellings.get(key, []).append(short)
        return by_key[pick(typed, spellings, "counter")]
    if len(by_key) > 1:
        names = listed([counter.name for counter in by_key.values()], "or", most=8)
        raise Refusal(f"Which counter: {names}? Give it in the name option.")
    return counters[0]


def _with_key(counters: list[CounterState], key: str) -> CounterState | None:
    return next((counter for counter in counters if counter.key == key), None)
