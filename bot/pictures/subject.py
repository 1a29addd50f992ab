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
