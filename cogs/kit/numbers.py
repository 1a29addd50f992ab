"""How stats look in a message."""

from collections.abc import Sequence
from functools import lru_cache

from cogs.kit.text import bold, paginate, plain
from core_rules.play.sheet import Gauge, Row, Sheet
from core_rules.play.shop import Change

_BAR_CELLS = 10
_PHONE_COLUMNS = 36


@lru_cache(maxsize=256)
def bar(value: int, empty: int, full: int) -> str:
    cells = min(full - empty, _BAR_CELLS)
    filled = min(max(round((value - empty) * cells / (full - empty)), 0), cells)
    return "█" * filled + "░" * (cells - filled)


def stat_lines(rows: Sequence[Row], *, focus: str | None = None) -> list[str]:
    """Numbers first, in a fixed width, so that they line up whatever the names are."""
    width = max((len(each.text) for each in rows), default=0)
    lines = []
    for each in rows:
        picture = f"{bar(each.value, *each.bar)} " if each.bar else ""
        name = f"{bold(each.stat.name)} ◂" if each.stat.id == focus else plain(each.stat.name)
        lines.append(f"`{picture}{each.text.rjust(width, ' ')}` {name}{_marks(each)}")
    return lines


def stat_phrases(rows: Sequence[Row]) -> list[str]:
    return [f"{plain(each.stat.short or each.stat.name)} **{each.text}**" for each in rows]


def phrase_lines(rows: Sequence[Row]) -> list[str]:
    """As many stats to a line as a phone has room for, so that no name is parted from its number."""
    # Every number gets the same room, so a stat stays on its line as the number changes.
    lines = paginate(rows, _PHONE_COLUMNS, lambda each: len(f"{each.stat.short or each.stat.name} 0/0 · "))
    return [" · ".join(stat_phrases(line)) for line in lines if line]


def sheet_lines(sheet: Sheet) -> list[str]:
    lines = []
    for section in sheet.sections:
        first, *rest = stat_lines(section.rows)
        lines += [f"### {plain(section.title)}\n{first}", *rest]
    key = ["▲ bought with XP"] * bool(sheet.progress.bought) + ["◆ adjusted by a GM"] * bool(
        sheet.progress.adjusted
    )
    return [*lines, *[f"-# {' · '.join(key)}"] * bool(key)]


def gauge_text(gauge: Gauge) -> str:
    return f"{plain(gauge.name)} **{gauge.current}/{gauge.maximum}**{' · **down**' * gauge.down}"


def change_lines(changes: Sequence[Change]) -> list[str]:
    return [f"{plain(each.name)}: {each.before} → **{each.after}**" for each in changes]


def _marks(row: Row) -> str:
    if not (row.bought or row.scale_bought or row.adjusted or row.scale_adjusted):
        return ""
    marks = [
        (row.bought, f"▲{row.bought}"),
        (row.scale_bought, f"▲{row.scale_bought} Scale"),
        (row.adjusted, f"◆{row.adjusted:+}"),
        (row.scale_adjusted, f"◆{row.scale_adjusted:+} Scale"),
    ]
    return "".join(f" {text}" for points, text in marks if points)
