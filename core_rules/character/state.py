"""One character, whole."""

from dataclasses import dataclass, field

from core_rules.character.build import Build
from core_rules.character.ledger import Progress


@dataclass(frozen=True)
class CharacterState:
    """All that the rules read. Storage, Undo and comparisons follow these fields, and list none again."""

    build: Build = field(default_factory=Build)
    """What was decided."""
    progress: Progress = field(default_factory=Progress)
    """What has happened."""

    def unplayed(self, starting_xp: int) -> "CharacterState":
        """The character as creation leaves it."""
        return CharacterState(self.build, Progress(earned=0 if self.build.npc else starting_xp))
