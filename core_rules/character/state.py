"""One character, whole."""

from dataclasses import dataclass, field, replace

from core_rules.character.build import Build, step_of_own_key
from core_rules.character.ledger import LedgerEntry, Progress


@dataclass(frozen=True)
class CharacterState:
    """All that the rules read. Storage, Undo and comparisons follow these fields, and list none again."""

    build: Build = field(default_factory=Build)
    """What was decided."""
    progress: Progress = field(default_factory=Progress)
    """What has happened."""

    def after(self, entry: LedgerEntry, undone: LedgerEntry | None = None) -> "CharacterState":
        """The character with one more ledger entry. A decision is already in the build that it is about."""
        build = self.build
        if undone and undone.decided:
            build = undone.decided.taken_out_of(build)
        return CharacterState(build, self.progress.after(entry, undone))

    def with_note(self, key: str, note: str) -> "CharacterState":
        """The character with one of its own entries reworded, whether it came from creation or from play."""
        build, written = self.build, dict(self.progress.written)
        if entry := build.own_entry(key):
            build = build.with_own(str(step_of_own_key(key)), replace(entry, note=note))
        if key in written:
            written[key] = replace(written[key], note=note)
        return CharacterState(build, replace(self.progress, written=written))

    def unplayed(self, starting_xp: int) -> "CharacterState":
        """The character as creation leaves it."""
        return CharacterState(self.build, Progress(earned=0 if self.build.npc else starting_xp))
