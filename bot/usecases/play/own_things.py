"""What no game file foresaw: a player's own counters, actions and bonuses, and an NPC's numbers."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.storage.queries import characters
from bot.usecases import access
from bot.usecases.bookkeeping import with_gear_settled
from core_rules.character.own_things import OwnBonus, OwnThing, own_id
from core_rules.errors import Refusal
from core_rules.play import effects, npc_numbers
from core_rules.play.effects import Change
from core_rules.play.own_things import keeping, reading
from core_rules.play.own_things.boxes import KINDS, summary_of
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class OwnView:
    character: Character
    sheet: Sheet
    thing: OwnThing | None = None
    """The one in hand."""
    changes: Sequence[Change] = ()
    """What the last press did to the sheet's numbers."""
    passed_over: Sequence[str] = ()


@reads
def look(request: Request, character_id: int, thing_id: str = "") -> OwnView:
    character = access.load(request, access.PLAY, character_id)
    sheet = request.sheet(character)
    return OwnView(character, sheet, _thing(character, thing_id) if thing_id else None)


@writes
def save(
    request: Request,
    character_id: int,
    kind: str,
    thing_id: str,
    typed: Mapping[str, str],
    picked: Mapping[str, Sequence[str]],
) -> OwnView:
    """Add one or, given its id, change it."""
    view = look.run(request, character_id, thing_id)
    old = view.thing or next(each for each, name in KINDS.items() if name == kind)(id="", name="")
    thing = reading.read(view.sheet, old, typed, picked)
    if thing == old:
        return view
    # No id is used twice, so a button or an Undo for a removed one never acts on its successor.
    thing = replace(thing, id=thing_id or f"{own_id(thing.name)}_{secrets.token_hex(2)}")
    return _kept(
        request, view, keeping.with_thing(view.sheet, thing), thing, "changed" if thing_id else "added"
    )


@writes
def switch(request: Request, character_id: int, thing_id: str, off: bool) -> OwnView:
    """Switch a bonus on or off."""
    view = look.run(request, character_id, thing_id)
    if not isinstance(view.thing, OwnBonus) or view.thing.is_off == off:
        return view
    bonus = replace(view.thing, is_off=off)
    return _kept(
        request, view, keeping.with_thing(view.sheet, bonus), bonus, "switched off" if off else "switched on"
    )


@writes
def remove(request: Request, character_id: int, thing_id: str) -> OwnView:
    view = look.run(request, character_id)
    thing = _thing(view.character, thing_id)
    return _kept(request, view, keeping.without_thing(view.sheet, thing), thing, "removed")


@reads
def npc(request: Request, character_id: int) -> OwnView:
    view = look.run(request, character_id)
    if not view.character.npc:  # nobody but a GM can play an NPC
        raise Refusal(
            f"Only an NPC's numbers are set directly. A GM changes others with {SLASH}character adjust."
        )
    return view


@writes
def set_numbers(request: Request, character_id: int, typed: str) -> OwnView:
    """Take an NPC's numbers as they are typed, or from a pasted stat block."""
    view = npc.run(request, character_id)
    if view.character.open_update:
        raise Refusal(f"{view.character.name} has an update open. Finish or cancel that first.")
    before = request.sheet(with_gear_settled(request, view.character))
    after, passed_over = npc_numbers.with_typed(before, typed)
    character = characters.update(request.store, view.character, build=after.build, progress=after.progress)
    return OwnView(character, after, None, effects.changes(before, after), passed_over)


def _thing(character: Character, thing_id: str) -> OwnThing:
    for thing in character.progress.own_things:
        if thing.id == thing_id:
            return thing
    raise Refusal(f"That is no longer on {character.name}'s sheet.")


def _kept(request: Request, view: OwnView, after: Sheet, thing: OwnThing, verb: str) -> OwnView:
    character = characters.update(request.store, view.character, progress=after.progress)
    # Others may read both of these, so the note stays on the sheet.
    what = f"own {KINDS[type(thing)]} {thing.name}"
    does = f": {summary_of(after, thing)}" if verb in ("added", "changed") else ""
    request.log(f"{verb} the {what} of {character.label}{does}.", character)
    if not request.is_player_of(character):
        request.tell_player(character, f"A GM {verb} {character.name}'s {what}{does}.")
    return OwnView(character, after, thing, effects.changes(view.sheet, after))
