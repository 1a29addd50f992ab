"""What a change to a character would do, for showing before it is confirmed."""

from dataclasses import dataclass
from fractions import Fraction

from core_rules.engine.problems import Code, Problem
from core_rules.engine.spending import facts_of
from core_rules.play import gear, rolls
from core_rules.play.layout import LaidOut
from core_rules.play.rollables import rollable
from core_rules.play.rows import Row
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import Typical
from core_rules.schema.extras import LEVEL
from core_rules.wording.sheets import HAD, NOT_HAD, NOW_CALLED, POOL_LEFT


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


@dataclass(frozen=True)
class _Line:
    name: str
    row: Row
    is_hidden: bool
    is_gear: bool = False

    @property
    def text(self) -> str:
        return self.row.text or HAD


def changes(before: Sheet, after: Sheet) -> list[Change]:
    """Every line of the sheet that differs. A hidden one counts only if it is itself bought or adjusted."""
    old, new = _lines(before), _lines(after)
    found = []
    for key, line in {**new, **old}.items():
        was, now = old.get(key), new.get(key)
        if _is_news(was, now) and (not line.is_hidden or _points_in(before, line) != _points_in(after, line)):
            found.append(Change(key, line.name, was.text if was else None, now.text if now else None))
    return found


def _points_in(sheet: Sheet, line: _Line) -> list[tuple[int, int]]:
    bought, adjusted = sheet.progress.bought, sheet.progress.adjusted
    return [(bought.get(cell.key, 0), adjusted.get(cell.key, 0)) for cell in line.row.cells]


def renamings(before: Sheet, after: Sheet) -> list[Change]:
    """The scores, entries and belongings that new rules call something else."""
    old, new = _names(before), _names(after)
    renamed = [key for key in old if new.get(key, old[key]) != old[key]]
    return [Change(key, old[key], None, NOW_CALLED.format(name=new[key])) for key in renamed]


def _names(sheet: Sheet) -> dict[str, str]:
    names: dict[str, str] = {}
    for section in LaidOut(sheet).numbers:
        names |= {row.stat.id: row.stat.name for row in section.rows}
    return names | {item.entry: item.name for item in sheet.belongings if item.entry and not item.is_renamed}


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


def _lines(sheet: Sheet) -> dict[str, _Line]:
    """Each row, and what is derived from it, by key."""
    laid_out, lines = LaidOut(sheet), {}
    gear_ids = [step.id for step in sheet.made_under.gear_steps]
    for section in sheet.sections:
        for row in section.rows:
            is_hidden = laid_out.hides(section, row) and row.stat.id != LEVEL  # a new level is always news
            lines[row.stat.id] = _Line(row.stat.name, row, is_hidden, section.step_id in gear_ids)
        for row in (*section.rows, *section.untaken):
            for extra in row.extras:
                is_hidden = laid_out.hides(section, row) or laid_out.hides(section, extra)
                lines[extra.stat.id] = _Line(f"{row.stat.name} {extra.stat.name}", extra, is_hidden)
    return lines


def _is_news(old: _Line | None, new: _Line | None) -> bool:
    if old is None or new is None:  # a score that stands untouched at 0 is as good as none
        return any(line and not (line.row.is_blank and line.row.value == 0) for line in (old, new))
    # "× 3" and "3" are the same amount, and so are "taken" and "1".
    if old.is_gear != new.is_gear or bool(old.row.text) != bool(new.row.text):
        return old.row.value != new.row.value
    return old.text != new.text


def _left(sheet: Sheet, pool_id: str) -> int:
    """What was bought from a pool is still owed once the character no longer has that pool."""
    if pool_id in sheet.pools:
        return sheet.pools[pool_id].left
    return -sheet.progress.spent.get(pool_id, 0)
