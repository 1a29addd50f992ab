"""/rest, for one character or a party."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.application.request import Request, reads, writes
from bot.records.stored import Status
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.parties import parties
from bot.usecases.play import moving
from bot.usecases.play.actions import PICKS_REMEMBERED
from bot.usecases.play.moving import Changed, Sheets, Target
from core_rules.dice.rolling import Result
from core_rules.errors import Refusal
from core_rules.play.rests import can_take, recovery, rests_of
from core_rules.schema.rests import Rest
from core_rules.text.names import matches, pick
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class RestsOffered:
    name: str
    row_id: int
    """The id of the character or the party."""
    is_party: bool
    rests: list[Rest]

    def named(self, typed: str) -> Rest:
        spellings = {index: [rest.name, rest.id] for index, rest in enumerate(self.rests)}
        if not matches(typed, spellings):
            spellings = {index: [name, *name.split()] for index, (name, _) in spellings.items()}
        return self.rests[pick(typed, spellings, "rest")]


@dataclass(frozen=True)
class Rested:
    rest: Rest
    changed: Changed
    rolls: dict[int, dict[str, Result]]
    """By character id, and then by what each was for."""


@reads
def offered(request: Request, character: str | int | None, party: str | int | None) -> RestsOffered:
    """The rests that a character's game has, or the games of a party's members."""
    if character is not None and party is not None:
        raise Refusal("Name a character or a party, not both.")
    if party is None:
        one = access.typed_or_pressed(request, access.PLAY, character or "")
        sheet = request.sheet(one)
        if not (rests := rests_of(sheet)):
            raise Refusal(f"{sheet.current.name} has no rests. {SLASH}counter resets a counter.")
        return RestsOffered(one.name, one.id, False, rests)
    group = parties.to_change.run(request, party)
    in_play = [each for each in parties.members(request, group) if each.status is Status.ACTIVE]
    by_id = {rest.id: rest for each in in_play for rest in rests_of(request.sheet(each))}
    if not by_id:
        raise Refusal(f"Nobody in {group.name} is in play in a game that has rests.")
    return RestsOffered(group.name, group.id, True, list(by_id.values()))


@writes
def rest_character(request: Request, character_id: int, rest_id: str, asked_in: int) -> list[Rested]:
    character = access.load(request, access.PLAY, character_id)
    sheet = request.sheet(character)
    rest = _with_id(rests_of(sheet), rest_id)
    if rest is None:
        raise Refusal(f"{sheet.current.name} no longer has that rest. {SLASH}rest shows those that it has.")
    if not can_take(sheet, rest):
        raise Refusal(f"{character.name} is down, and needs healing before a {rest.name}.")
    _only_once(request, asked_in, rest_id)
    found = recovery(sheet, rest, request.rng)
    changed = moving.make(request, [Target(character, sheet, found.moves, rest_id=rest.id)])
    return [Rested(rest, changed, {character.id: found.rolls})]


@writes
def rest_party(
    request: Request, party_id: int, rest_id: str, asked_in: int, evaluated: Sheets
) -> list[Rested]:
    """Each member rests by their own game's rules, and rolls their own dice."""
    party = parties.to_change.run(request, party_id)
    _only_once(request, asked_in, rest_id)
    members = parties.members(request, party)
    targets, rolls, taken = [], {}, None
    for character in members:
        if character.status is not Status.ACTIVE:
            continue
        sheet = moving.sheet_of(request, character, evaluated)
        if (rest := _with_id(rests_of(sheet), rest_id)) and can_take(sheet, rest):
            found, taken = recovery(sheet, rest, request.rng), rest
            targets.append(Target(character, sheet, found.moves, rest_id=rest.id))
            rolls[character.id] = found.rolls
    if taken is None:
        raise Refusal(f"Nobody in {party.name} can take that rest: they are down, or their game lacks it.")
    return [Rested(taken, each, rolls) for each in moving.make_for_party(request, members, targets)]


def _only_once(request: Request, asked_in: int, rest_id: str) -> None:
    """A list of rests, known by its message's id, gives each once: a double click must not heal twice."""
    me, pick = request.actor.user_id, {"pick": f"{asked_in}:{rest_id}"}
    if pick in tickets.held_by(request.store, me, [TicketKind.PICK]):
        raise Refusal(f"That rest has been taken. To take another, run {SLASH}rest again.")
    tickets.issue(request.store, TicketKind.PICK, me, pick, keep=PICKS_REMEMBERED)


def _with_id(rests: Sequence[Rest], rest_id: str) -> Rest | None:
    return next((rest for rest in rests if rest.id == rest_id), None)
