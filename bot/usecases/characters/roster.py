"""/roster: everyone on the server, for GMs."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.application.request import Request, reads
from bot.storage.queries import roster
from bot.storage.queries.roster import Group
from bot.usecases import access
from bot.usecases.characters import sheets
from bot.usecases.characters.sheets import Listed
from bot.usecases.paging import nearest_page
from core_rules.errors import Refusal

__all__ = ["Group", "RosterPage", "show", "thread_of"]

# Each line may have a button, and eleven of those would not fit in a message.
_PAGE_SIZE = 10


@dataclass(frozen=True)
class RosterPage:
    groups: Mapping[Group, list[Listed]]
    """The characters on this page."""
    sizes: Mapping[Group, int]
    """The size of each group, over all pages."""
    parties: Mapping[int, list[str]]
    """The names of each character's parties."""
    page: int
    pages: int


@reads
def show(request: Request, page: int = 0) -> RosterPage:
    """One page of the roster, or the nearest one that exists."""
    request.require_gm()
    sizes = roster.sizes(request.store)
    page, pages = nearest_page(page, sizes.total(), _PAGE_SIZE)
    groups: dict[Group, list[Listed]] = {}
    ids: list[int] = []
    skip = page * _PAGE_SIZE
    for group in Group:
        wanted = min(sizes[group] - skip, _PAGE_SIZE - len(ids))
        if wanted > 0:
            members = roster.members(request.store, group, skip, wanted)
            groups[group] = [sheets.listing(request, each) for each in members]
            ids += [each.id for each in members]
        skip = max(skip - sizes[group], 0)
    return RosterPage(groups, sizes, roster.party_names(request.store, ids), page, pages)


@reads
def thread_of(request: Request, character_id: int) -> int:
    """The id of the thread in which a character is being built."""
    character = access.load(request, access.GM_ANY, character_id)
    if character.thread_id is None:
        raise Refusal(f"{character.name} is being built privately, without a thread.")
    return character.thread_id
