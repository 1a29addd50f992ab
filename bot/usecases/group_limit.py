"""How much one action on several characters may read, so that it never keeps other servers waiting."""

from bot.application.request import Request
from bot.records.stored import Character
from bot.storage.queries import characters
from bot.storage.queries.characters import Among
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH

MOST_WRITTEN_BYTES = 5_000_000


def load_together(request: Request, group: Among) -> list[Character]:
    """The characters in order of name. Refuses if their players have written too much on them."""
    size = characters.written_bytes(request.store, group)
    if size > MOST_WRITTEN_BYTES:
        raise Refusal(
            f"These characters hold {size:,} bytes of texts, own entries and belongings, and one action "
            f"takes at most {MOST_WRITTEN_BYTES:,}. Choose fewer, "
            f"or split the party with {SLASH}party remove."
        )
    return characters.among(request.store, group)
