"""Finding, showing, creating, renaming and deleting parties."""

from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Party
from bot.storage.queries import parties
from bot.storage.queries.characters import Among
from bot.usecases import access
from bot.usecases.group_limit import load_together
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key
from core_rules.text.names import checked_name, pick
from core_rules.text.phrases import SLASH, listed, quoted

MOST_PARTIES = 200
MOST_MEMBERS = 250

_GONE = "That party no longer exists, or you are not in it."


@dataclass(frozen=True)
class Member:
    character: Character
    sheet: Sheet | None
    """None where the reader may not see it. It is not evaluated yet."""


@dataclass(frozen=True)
class PartyView:
    party: Party
    members: list[Member]
    sheets_private: bool
    """Whether the reader may see only their own characters' sheets."""


def find(request: Request, which: str | int | None) -> Party:
    """The party that was typed, or whose id a button holds; with neither, the only one.

    Players find only their own.
    """
    known = _visible(request)
    by_id = {party.id: party for party in known}
    if isinstance(which, int):
        if which not in by_id:
            raise Refusal(_GONE)
        return by_id[which]
    if not known and request.is_gm:
        raise Refusal(f"There are no parties yet. {SLASH}party create starts one.")
    if not known:
        raise Refusal("You are in no party yet.")
    if which is None or not name_key(which):
        return _only(known)

    suggested = access.referenced(which)
    if suggested in by_id:
        return by_id[suggested]
    if suggested and not _called(known, which):
        raise Refusal(_GONE)
    return pick(which, {party: [party.name] for party in known}, "party")


def members(request: Request, party: Party) -> list[Character]:
    """Everyone in a party but the deleted."""
    return load_together(request, Among(access.UNDELETED, party_id=party.id))


@reads
def visible(request: Request) -> list[Party]:
    """Every party for a GM, and for a player their own."""
    return _visible(request)


@reads
def show(request: Request, which: str | int | None) -> PartyView | list[Party]:
    """A party, or where none was named and there are several, the list to pick from."""
    if which is None and len(known := _visible(request)) > 1:
        return known
    return _view(request, find(request, which))


@reads
def to_compare(request: Request, which: str | int | None) -> PartyView:
    """One party, with the sheets that the reader may see."""
    return _view(request, find(request, which))


@reads
def to_export(request: Request, typed: str | None) -> PartyView:
    """A party with every sheet, for a GM."""
    return _view(request, to_change.run(request, typed))


@reads
def to_change(request: Request, which: str | int | None) -> Party:
    """As `find`, for something that only a GM may do."""
    request.require_gm()
    return find(request, which)


@writes
def create(request: Request, typed_name: str) -> Party:
    """Start a party with no members."""
    request.require_gm()
    if len(_visible(request)) >= MOST_PARTIES:
        raise Refusal(f"A server can have at most {MOST_PARTIES} parties. Delete one first.")
    return parties.insert(request.store, _free_name(request, typed_name))


@writes
def rename(request: Request, typed: str, typed_name: str) -> Party:
    """Give a party a name that no other has."""
    party = to_change.run(request, typed)
    name = _free_name(request, typed_name, party)
    parties.rename(request.store, party, name)
    return replace(party, name=name)


@writes
def delete(request: Request, party_id: int) -> Party:
    """Delete a party, keeping its characters."""
    party = to_change.run(request, party_id)
    parties.remove(request.store, party)
    return party


def _visible(request: Request) -> list[Party]:
    return parties.visible(request.store, None if request.is_gm else request.actor.user_id)


def _only(known: list[Party]) -> Party:
    if len(known) > 1:
        names = listed([party.name for party in known], "or")
        raise Refusal(f"Which party: {names}? Name it in the party option.")
    return known[0]


def _called(known: list[Party], name: str) -> list[Party]:
    return [party for party in known if name_key(party.name) == name_key(name)]


def _view(request: Request, party: Party) -> PartyView:
    present = Among(access.UNDELETED, npcs=request.is_gm, party_id=party.id)
    found = []
    for character in load_together(request, present):
        sheet = None
        if character.status in access.FINISHED and access.may(request, access.Right.VIEW, character):
            sheet = request.sheet(character)
        found.append(Member(request.with_nickname(character), sheet))
    return PartyView(party, found, sheets_private=not (request.is_gm or request.server.share_sheets))


def _free_name(request: Request, typed: str, keep: Party | None = None) -> str:
    name = checked_name(typed)
    if any(party != keep for party in _called(_visible(request), name)):
        raise Refusal(f"There is already a party called {quoted(name)}.")
    return name
