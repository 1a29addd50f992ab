"""Adding characters to a party, and taking them out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Party, Status
from bot.storage.queries import characters
from bot.storage.queries import parties as stored_parties
from bot.storage.queries.characters import Among
from bot.usecases import access
from bot.usecases.paging import Page, read_page
from bot.usecases.parties import parties
from bot.usecases.parties.parties import MOST_MEMBERS
from core_rules.errors import Refusal
from core_rules.text.phrases import listed

# A deleted character keeps its place in a party, in case it is restored, until a GM removes it.
_REMOVABLE = access.Need(access.Right.GM, tuple(Status))


@dataclass(frozen=True)
class Lineup:
    """A party that is being changed: who could be picked next, and who just was."""

    party: Party
    adding: bool
    candidates: Page[Character]
    changed: Sequence[Character] = ()


@reads
def to_add(request: Request, which: str | int, page: int = 0) -> Lineup:
    """A page of those who could join a party."""
    party = parties.to_change.run(request, which)
    outsiders = partial(characters.among, request.store, Among(access.FINISHED, outside_party_id=party.id))
    return Lineup(party, adding=True, candidates=read_page(outsiders, page))


@reads
def to_remove(request: Request, which: str | int, page: int = 0) -> Lineup:
    """A page of those who could leave a party."""
    party = parties.to_change.run(request, which)
    members = partial(characters.among, request.store, Among(party_id=party.id))
    return Lineup(party, adding=False, candidates=read_page(members, page))


@writes
def add(request: Request, which: str | int, who: str | Sequence[int], page: int = 0) -> Lineup:
    """Add characters, given as typed names or as picked ids."""
    party = parties.to_change.run(request, which)
    chosen = _chosen(request, access.GM_FINISHED, who)
    inside = _members_among(request, party, chosen)
    joining = [each for each in chosen if each.id not in inside]
    if isinstance(who, str) and not joining:
        raise Refusal(f"{party.name} already has {listed([each.name for each in chosen])}.")
    if party.size + len(joining) > MOST_MEMBERS:
        raise Refusal(f"A party can have at most {MOST_MEMBERS} members.")
    stored_parties.add_members(request.store, party, [each.id for each in joining])
    return replace(to_add.run(request, party.id, page), changed=joining)


@writes
def remove(request: Request, which: str | int, who: str | Sequence[int], page: int = 0) -> Lineup:
    """Take characters out, given as typed names or as picked ids."""
    party = parties.to_change.run(request, which)
    chosen = _chosen_to_leave(request, party, who)
    inside = _members_among(request, party, chosen)
    leaving = [each for each in chosen if each.id in inside]
    if isinstance(who, str) and not leaving:
        raise Refusal(f"{party.name} does not have {listed([each.name for each in chosen])}.")
    stored_parties.remove_members(request.store, party, inside)
    return replace(to_remove.run(request, party.id, page), changed=leaving)


@reads
def suggest(request: Request, typed_party: str | None, adding: bool, typed: str) -> list[tuple[str, str]]:
    """For autocomplete: those who could join, or leave, the party that the command names."""
    request.require_gm()
    if adding:
        group = Among(access.FINISHED)
    elif typed_party is None:
        group = Among(access.UNDELETED)
    else:
        group = Among(party_id=parties.find(request, typed_party).id)
    return access.further_choices(request, group, typed)


def _chosen(request: Request, need: access.Need, who: str | Sequence[int]) -> list[Character]:
    if isinstance(who, str):
        return access.find_several(request, need, who)
    return [access.load(request, need, each) for each in who]


def _chosen_to_leave(request: Request, party: Party, who: str | Sequence[int]) -> list[Character]:
    """Deleted characters are looked through only if need be, so that a reused name stays unambiguous."""
    with suppress(Refusal):
        chosen = _chosen(request, access.GM_ANY, who)
        if _members_among(request, party, chosen):
            return chosen
    return _chosen(request, _REMOVABLE, who)


def _members_among(request: Request, party: Party, chosen: list[Character]) -> set[int]:
    group = Among(ids=[each.id for each in chosen], party_id=party.id)
    return {each.id for each in characters.among(request.store, group)}
