"""The dice that were rolled for a step. They are stored as they fell, and never worked out again."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Rolled:
    """One number."""

    dice: str
    """With its formulas filled in, such as 1d8+2."""
    total: int
    faces: tuple[int, ...] = ()
    """Those that count. There are none if a file gave only the total."""
    dropped: tuple[int, ...] = ()


@dataclass(frozen=True)
class StepRoll:
    results: Mapping[str, Rolled]
    """By the id of the stat that each was rolled for, or of the option that it picked."""
    attempt: int = 1
    """One more each time that the player rolls again."""


@dataclass(frozen=True)
class LastRoll:
    """A character's last roll for a step. It is kept beside the build, out of the reach of Undo."""

    roll: StepRoll
    seed: int | None = None
    """If another answer changes the dice, they fall from this, so going back and forth gains nothing."""


def roll_key(game_id: str, step_id: str) -> str:
    """The key of a `LastRoll`. A draft keeps those of every game that it has been in."""
    return f"{game_id}/{step_id}"
