"""Reading a character's ledger: /xp log."""

from dataclasses import dataclass

from bot.application.request import Request, reads
from bot.records.stored import Character
from bot.storage.queries import ledger
from bot.usecases import access
from bot.usecases.paging import nearest_page
from core_rules.character.ledger import LedgerEntry
from core_rules.play.sheet import Sheet

LOG_PAGE = 15


@dataclass(frozen=True)
class Log:
    character: Character
    sheet: Sheet
    entries: list[LedgerEntry]
    """Newest first."""
    page: int
    pages: int


@reads
def log(request: Request, which: str | int | None, page: int = 0) -> Log:
    """A page of the ledger of the character that was typed, or whose id a button holds."""
    character = access.typed_or_pressed(request, access.MANAGE, which or "")
    page, pages = nearest_page(page, character.entries, LOG_PAGE)
    last = character.entries - page * LOG_PAGE
    entries = ledger.entries(request.store, character.id, last - LOG_PAGE + 1, last)
    return Log(character, request.sheet(character), entries[::-1], page, pages)
