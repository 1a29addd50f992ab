"""How the next roll from a sheet's controls will be made. It travels in their custom ids."""

import re
from dataclasses import dataclass

from cogs.kit.feature import UNKNOWN_CONTROL
from core_rules.checks.terms import Terms
from core_rules.dice.expression import Edge
from core_rules.errors import Refusal

_PACKED = re.compile(r"([01]),(-?[0-9]{1,5})?,(-?[0-9]{1,5}),([ad]?),([0-9a-f]{0,12})")
_EDGES = {"a": Edge.ADVANTAGE, "d": Edge.DISADVANTAGE}


@dataclass(frozen=True)
class RollSettings:
    to_gm: bool = False
    difficulty: int | None = None
    bonus: int = 0
    edge: Edge | None = None
    held: str = ""
    """The handle of a stat that was picked, and waits for a second one or for a skill score."""

    def terms(self, skill: int | None = None) -> Terms:
        return Terms(skill, self.difficulty, self.bonus, self.edge)

    @property
    def packed(self) -> str:
        difficulty = "" if self.difficulty is None else self.difficulty
        return f"{self.to_gm:d},{difficulty},{self.bonus},{(self.edge or '')[:1]},{self.held}"


def unpacked(text: str) -> RollSettings:
    """The settings in a custom id. Blank stands for the defaults."""
    if not text:
        return RollSettings()
    found = _PACKED.fullmatch(text)
    if found is None:
        raise Refusal(UNKNOWN_CONTROL)
    to_gm, difficulty, bonus, edge, held = found.groups()
    return RollSettings(
        to_gm == "1", int(difficulty) if difficulty else None, int(bonus), _EDGES.get(edge), held
    )
