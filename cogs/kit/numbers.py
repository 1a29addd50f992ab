"""How stats look in a message."""

from collections.abc import Sequence
from functools import lru_cache

from cogs.kit.text import bold, paginate, plain
from core_rules.model.rows import Row
from core_rules.play.effects import Change
from core_rules.play.sheet import Gauge, Sheet

_BAR_CELLS = 10
_PHONE_COLUMNS = 36
_MOST_ON_A_LINE = 2


@lru_cache(maxsize=256)
def bar(value: int, empty: int, full: int, most_cells: int = _BAR_CELLS) -> str:
    """A bar of blocks that shows where a value stands between two ends."""
    cells = min(full - empty, most_cells)
    filled = min(max(round((value - empty) * cells / (full - empty)), 0), cells)
    return "█" * filled + "░" * (cells - filled)


def stat_lines(rows: Sequence[Row], *, focus: str | None = None) -> list[str]:
    """Numbers first, in a fixed width, so that they line up whatever the names are."""
    width = max((len(each.text) for each in rows), default=0)
    # A wide number such as 10/5 would push the name onto a line of its own on a phone.
    cells = _BAR_CELLS if width <= 2 else _BAR_CELLS // 2
    lines = []
    for each in rows:
        picture = ""
        if each.bar:
            picture = f"{bar(each.value, *each.bar, cells)} "
        name = plain(each.stat.name)
        if each.stat.id == focus:
            name = f"{bold(each.stat.name)} ◂"
        lines.append(f"`{picture}{each.text.rjust(width, ' ')}` {name}{_marks(each)}")
    return lines


def stat_phrases(rows: Sequence[Row]) -> list[str]:
    """Each stat as its short name and its number."""
    return [f"{plain(each.stat.short or each.stat.name)} **{each.text}**" for each in rows]


def phrase_lines(rows: Sequence[Row]) -> list[str]:
    """As many stats to a line as a phone has room for, so that no name is parted from its number."""
    # Every number gets the same room, so a stat stays on its line as the number changes.
    lines = paginate(
        rows, _PHONE_COLUMNS, lambda each: len(f"{each.stat.short or each.stat.name} 0/0 · "), _MOST_ON_A_LINE
    )
    return [" · ".join(stat_phrases(line)) for line in lines if line]


def sheet_lines(sheet: Sheet) -> list[str]:
    """Each section's heading and stats, then a key to any marks."""
    lines = []
    for section in sheet.sections:
        first, *rest = stat_lines(section.rows)
        lines += [f"### {plain(section.title)}\n{first}", *rest]
    key = []
    if sheet.progress.bought:
        key.append("▲ bought with XP")
    if sheet.progress.adjusted:
        key.append("◆ adjusted by a GM")
    if key:
        lines.append(f"-# {' · '.join(key)}")
    return lines


def gauge_text(gauge: Gauge) -> str:
    """A tracker such as Life Points: what is left, out of its maximum."""
    text = f"{plain(gauge.name)} **{gauge.current}/{gauge.maximum}**"
    if gauge.down:
        text += " · **down**"
    return text


def change_lines(changes: Sequence[Change]) -> list[str]:
    """Each number before and after a change."""
    return [f"{plain(each.name)}: {each.before} → **{each.after}**" for each in changes]


def _marks(row: Row) -> str:
    bought = adjusted = ""
    for cell in row.cells:
        part = "" if cell is row.cells[0] else f" {cell.part}"
        if cell.bought:
            bought += f" ▲{cell.bought}{part}"
        if cell.adjusted:
            adjusted += f" ◆{cell.adjusted:+}{part}"
    return bought + adjusted
