"""Forming parties and looking at them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.records import Character, Party
from bot.request import Request, reads, writes
from bot.storage import characters, parties
from bot.storage.characters import Among
from bot.usecases import access
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key
from core_rules.text.names import checked_name, pick
from core_rules.text.wording import listed, quoted

MOST_PARTIES = 200
MOST_MEMBERS = 250


@dataclass(frozen=True)
class Member:
    character: Character
    sheet: Sheet | None
    """None where the reader may not see it."""


@dataclass(frozen=True)
class PartyView:
    party: Party
    members: list[Member]


@dataclass(frozen=True)
class Lineup:
    """A party that is being changed: who could be picked next, and who just was."""

    party: Party
    adding: bool
    candidates: list[Character]
    changed: list[Character]


def find(request: Request, typed: str | None) -> Party:
    """The party that was typed or picked; with no name, the only one. Players find only their own."""
    known = _visible(request)
    if not known:
        raise Refusal(
            "There are no parties yet. /party create starts one."
            if request.is_gm
            else "You are in no party yet."
        )
    if typed is None or not name_key(typed):
        if len(known) > 1:
            raise Refusal(
                f"Which party: {listed([each.name for each in known], 'or')}? Name it in the party option."
            )
        return known[0]
    picked = [each for each in known if each.id == access.referenced(typed)]
    if (
        not picked
        and access.referenced(typed)
        and all(name_key(each.name) != name_key(typed) for each in known)
    ):
        raise Refusal("That party no longer exists, or you are not in it.")
    return picked[0] if picked else pick(typed, {each: [each.name] for each in known}, "party")


def members(request: Request, party: Party) -> list[Character]:
    """Everyone in a party, the deleted included."""
    return characters.among(request.store, Among(party_id=party.id))


def _visible(request: Request) -> list[Party]:
    return parties.visible(request.store, None if request.is_gm else request.actor.user_id)


@reads
def visible(request: Request) -> list[Party]:
    return _visible(request)


@reads
def show(request: Request, typed: str | None) -> PartyView | list[Party]:
    """A party, or where none was named and there are several, the list to pick from."""
    if typed is None and len(known := _visible(request)) > 1:
        return known
    return _view(request, find(request, typed))


@reads
def to_export(request: Request, typed: str | None) -> PartyView:
    request.require_gm()
    return _view(request, find(request, typed))


def _view(request: Request, party: Party) -> PartyView:
    present = characters.among(request.store, Among(access.UNDELETED, npcs=request.is_gm, party_id=party.id))
    readable = [
        each.status in access.FINISHED and access.may(request, access.Right.VIEW, each) for each in present
    ]
    return PartyView(
        party,
        [
            Member(each, request.sheet(each) if ok else None)
            for each, ok in zip(present, readable, strict=True)
        ],
    )


@writes
def create(request: Request, typed_name: str) -> Lineup:
    request.require_gm()
    if len(_visible(request)) >= MOST_PARTIES:
        raise Refusal(f"A server can have at most {MOST_PARTIES} parties. Delete one first.")
    return _lineup(request, parties.insert(request.store, _free_name(request, typed_name)), True, [])


@writes
def rename(request: Request, typed: str, typed_name: str) -> Party:
    party = to_change.run(request, typed)
    name = _free_name(request, typed_name, party)
    parties.rename(request.store, party, name)
    return replace(party, name=name)


@reads
def to_change(request: Request, typed: str | None) -> Party:
    request.require_gm()
    return find(request, typed)


@writes
def delete(request: Request, typed: str) -> Party:
    party = to_change.run(request, typed)
    parties.remove(request.store, party)
    return party


@reads
def suggest(request: Request, typed_party: str | None, adding: bool, typed: str) -> list[tuple[str, str]]:
    request.require_gm()
    group = Among(access.FINISHED if adding else access.UNDELETED)
    if typed_party is not None and not adding:
        group = replace(group, party_id=find(request, typed_party).id)
    return access.further_choices(request, group, typed)


@writes
def change_members(request: Request, typed: str, adding: bool, who: str | Sequence[int]) -> Lineup:
    """Add or remove characters, given as typed names or as picked ids."""
    party = to_change.run(request, typed)
    need = access.GM_FINISHED if adding else access.GM_ANY
    if isinstance(who, str):
        chosen = access.find_several(request, need, who)
    else:
        chosen = [access.load(request, need, each) for each in who]
    inside = {each.id for each in members(request, party)}
    changed = [each for each in chosen if (each.id in inside) != adding]
    if isinstance(who, str) and not changed:
        names = listed([each.name for each in chosen])
        raise Refusal(f"{party.name} {'already has' if adding else 'does not have'} {names}.")
    if adding and party.size + len(changed) > MOST_MEMBERS:
        raise Refusal(f"A party can have at most {MOST_MEMBERS} members.")
    (parties.add_members if adding else parties.remove_members)(
        request.store, party, [each.id for each in changed]
    )
    return _lineup(request, party, adding, changed)


def _lineup(request: Request, party: Party, adding: bool, changed: list[Character]) -> Lineup:
    inside = characters.among(request.store, Among(access.UNDELETED, party_id=party.id))
    party, taken = replace(party, size=len(inside)), {each.id for each in inside}
    if not adding:
        return Lineup(party, adding, inside, changed)
    everyone = characters.among(request.store, Among(access.FINISHED))
    return Lineup(party, adding, [each for each in everyone if each.id not in taken], changed)


def _free_name(request: Request, typed: str, keep: Party | None = None) -> str:
    name = checked_name(typed)
    if any(name_key(each.name) == name_key(name) and each != keep for each in _visible(request)):
        raise Refusal(f"There is already a party called {quoted(name)}.")
    return name
