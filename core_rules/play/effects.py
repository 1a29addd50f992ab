"""What a change to a character would do, for showing before it is confirmed."""

from dataclasses import dataclass
from fractions import Fraction

from core_rules.checks.definition import Typical
from core_rules.play import rolls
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
    """What buying a stat does to the odds of its typical check, if the game names one."""
    stat = rolls.rollable(after, key)
    if stat is None or stat.check.typical is None:
        return None
    was, now = (rolls.typical_chance(sheet, stat, stat.check.typical) for sheet in (before, after))
    if was is None or now is None:
        return None
    return Odds(stat.check.typical, was, now)


def _lines(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """The name and the text of each row, by key."""
    lines = {}
    for section in sheet.sections:
        for row in section.rows:
            lines[row.stat.id] = (row.stat.name, row.text or HAD)
            for extra in row.extras:
                lines[extra.stat.id] = (f"{row.stat.name} {extra.stat.name}", extra.text)
    return lines
