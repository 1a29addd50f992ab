"""Who is being drawn."""

from dataclasses import dataclass

from core_rules.play.sheet import Sheet


@dataclass(frozen=True)
class Subject:
    name: str
    sheet: Sheet
    player: str = ""
    description: str = ""
    notes: str = ""
    notes_on_card: bool = False
    """A card is made to be shown around, so it has the private notes only when they are asked for."""
    portrait: bytes | None = None
    """WebP, as `bot.files.portraits` makes it."""
