"""What a player decides at creation, and the answers that creation steps give about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Every number is one entry. A scaled stat has two: "strength" and "strength_scale".
Scores = Mapping[str, int]


@dataclass(frozen=True)
class Build:
    choices: Mapping[str, str] = field(default_factory=dict)
    scores: Scores = field(default_factory=dict)
    npc: bool = False


@dataclass(frozen=True)
class Allowance:
    """What a step may spend. There is no budget for an NPC, or before the choice that sets it."""

    budget: int | None
    free_scale_ups: int = 0
    npc: bool = False


@dataclass(frozen=True)
class Move:
    """One press of a plus or minus button."""

    key: str
    change: int
    label: str
    cost: int = 0
    refusal: str | None = None


@dataclass(frozen=True)
class Verdict:
    """Problems block finishing; warnings do not. `xp` is what the character would start with."""

    problems: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    xp: int = 0

    @property
    def legal(self) -> bool:
        return not self.problems

    def __add__(self, other: "Verdict") -> "Verdict":
        return Verdict(self.problems + other.problems, self.warnings + other.warnings, self.xp + other.xp)
