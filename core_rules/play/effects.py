"""What a change to a character would do, for showing before it is confirmed."""

from dataclasses import dataclass
from fractions import Fraction

from core_rules.checks.check import Typical
from core_rules.play.sheet import Sheet

NOT_HAD = "none"
HAD = "taken"


@dataclass(frozen=True)
class Change:
    name: str
    before: str
    after: str


@dataclass(frozen=True)
class Odds:
    typical: Typical
    before: Fraction
    after: Fraction


def changes(before: Sheet, after: Sheet) -> list[Change]:
    """Every line of the sheet that differs."""
    old, new = _lines(before), _lines(after)
    found = []
    for key, (name, _) in {**new, **old}.items():
        was, now = (lines[key][1] if key in lines else NOT_HAD for lines in (old, new))
        if was != now:
            found.append(Change(name, was, now))
    return found


def typical_odds(before: Sheet, after: Sheet, key: str) -> Odds | None:
    check = before.check
    if check is None or check.typical is None or key not in before.rollable:
        return None
    skill, difficulty = check.typical.skill, check.typical.difficulty
    return Odds(check.typical, *(check.chance(s.values[key], skill, difficulty) for s in (before, after)))


def _lines(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """The name and the text of each row, by key."""
    lines = {}
    for section in sheet.sections:
        for row in section.rows:
            lines[row.stat.id] = (row.stat.name, row.text or HAD)
            for extra in row.extras:
                lines[extra.stat.id] = (f"{row.stat.name} {extra.stat.name}", extra.text)
    return lines
