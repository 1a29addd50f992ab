"""How a roll will be made, from a sheet's controls or by Roll again. It travels in their custom ids."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from cogs.kit.feature import UNKNOWN_CONTROL
from core_rules.checks.terms import Terms, read_bonus
from core_rules.dice.expression import Edge
from core_rules.errors import Refusal

_PACKED = re.compile(r"([01]),(-?[0-9]{1,5})?,([^,]*),([ad]?),([0-9a-f]{0,12})")
_ASKED = re.compile(r"([01]),(-?[0-9]{1,5})?,([^,]*),(.*)")
_EDGES = {"a": Edge.ADVANTAGE, "d": Edge.DISADVANTAGE}


@dataclass(frozen=True)
class RollSettings:
    to_gm: bool = False
    difficulty: int | None = None
    bonus: str = ""
    """A number, or dice in their notation."""
    edge: Edge | None = None
    held: str = ""
    """The handle of a stat that was picked, and waits for a second one or for a skill score."""

    def terms(self, skill: int | None = None) -> Terms:
        return Terms(skill, self.difficulty, edge=self.edge, extra=read_bonus(self.bonus))

    @property
    def packed(self) -> str:
        difficulty = "" if self.difficulty is None else self.difficulty
        return f"{self.to_gm:d},{difficulty},{_escaped(self.bonus) or 0},{(self.edge or '')[:1]},{self.held}"


def unpacked(text: str) -> RollSettings:
    """The settings in a custom id. Blank stands for the defaults."""
    if not text:
        return RollSettings()
    found = _PACKED.fullmatch(text)
    if found is None:
        raise Refusal(UNKNOWN_CONTROL)
    to_gm, difficulty, bonus, edge, held = found.groups()
    bonus = "" if bonus == "0" else unquote(bonus)
    return RollSettings(to_gm == "1", int(difficulty) if difficulty else None, bonus, _EDGES.get(edge), held)


@dataclass(frozen=True)
class Asked:
    """A whole roll, as Roll again repeats it."""

    text: str
    settings: RollSettings
    skill: int | None = None
    secret: bool = False

    @property
    def packed(self) -> str:
        skill = "" if self.skill is None else self.skill
        return f"{self.secret:d},{skill},{_escaped(self.text)},{self.settings.packed}"


def unpacked_roll(packed: str) -> Asked:
    found = _ASKED.fullmatch(packed)
    if found is None:
        raise Refusal(UNKNOWN_CONTROL)
    secret, skill, text, settings = found.groups()
    return Asked(unquote(text), unpacked(settings), int(skill) if skill else None, secret == "1")


def _escaped(text: str) -> str:
    """In ASCII, and without the marks that divide a custom id."""
    return quote(text, safe=" +*/()[]<>=!#'", errors="replace").replace("~", "%7E")
