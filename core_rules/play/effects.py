"""What a change to a character would do, for showing before it is confirmed."""

from dataclasses import dataclass
from fractions import Fraction

from core_rules.engine.problems import Code, Problem
from core_rules.engine.spending import facts_of
from core_rules.play import gear, rolls
from core_rules.play.rollables import rollable
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import Typical
from core_rules.wording.sheets import HAD, NOT_HAD, POOL_LEFT


@dataclass(frozen=True)
class Change:
    key: str
    name: str
    was: str | None
    """None where the character did not have it. Likewise `now`."""
    now: str | None

    @property
    def before(self) -> str:
        return NOT_HAD if self.was is None else self.was

    @property
    def after(self) -> str:
        return NOT_HAD if self.now is None else self.now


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
        was, now = (lines[key][1] if key in lines else None for lines in (old, new))
        if was != now:
            found.append(Change(key, name, was, now))
    return found


def pool_changes(before: Sheet, after: Sheet) -> list[Change]:
    """What is left in each lasting pool, where that differs."""
    found = []
    for pool_id, balance in {**before.pools, **after.pools}.items():
        was, now = _left(before, pool_id), _left(after, pool_id)
        if was != now:
            found.append(Change(pool_id, POOL_LEFT.format(pool=balance.pool.name), f"{was:,}", f"{now:,}"))
    return found


def gear_warnings(before: Sheet, after: Sheet) -> list[Problem]:
    """Where the belongings will not follow a change of gear, because some was used up or given away."""
    missing = gear.gone(before, after)
    return [Problem.of(Code.GEAR_GONE, item.key, item=item.text).as_warning() for item in missing]


def broken(before: Sheet, after: Sheet) -> list[Problem]:
    """The requirements that a change breaks, and the lasting pools that it overdraws or overdraws further."""
    problems = [each for each in before.problems_added_by(after) if each.code is not Code.OVERDRAWN]
    for pool_id, balance in {**before.pools, **after.pools}.items():
        left = _left(after, pool_id)
        if left < min(_left(before, pool_id), 0):
            overdrawn = balance._replace(spent=balance.size - left)
            problems.append(Problem(Code.OVERDRAWN, "", facts_of(overdrawn), pool_id))
    return problems


def typical_odds(before: Sheet, after: Sheet, key: str) -> Odds | None:
    """What buying a stat does to the odds of its typical check, if the game names one."""
    stat = rollable(after, key)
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
        for row in (*section.rows, *section.untaken):
            for extra in row.extras:
                lines[extra.stat.id] = (f"{row.stat.name} {extra.stat.name}", extra.text)
    return lines


def _left(sheet: Sheet, pool_id: str) -> int:
    """What was bought from a pool is still owed once the character no longer has that pool."""
    if pool_id in sheet.pools:
        return sheet.pools[pool_id].left
    return -sheet.progress.spent.get(pool_id, 0)
