"""How stats look in a message."""

from collections.abc import Callable, Sequence

from cogs.kit.text import bold, fit, paginate, plain, plain_lines
from core_rules.engine.counters import CounterState
from core_rules.engine.sharing import Balance
from core_rules.play.effects import Change
from core_rules.play.layout import LaidOut
from core_rules.play.outline import Block, Style, marks_used, outline
from core_rules.play.rows import Row
from core_rules.play.sheet import Sheet
from core_rules.wording.sheets import CONDITIONS_TITLE, DOWN

_BAR_CELLS = 10
_PHONE_COLUMNS = 36
NARROW_COLUMNS = 30
"""What always fits one line of a message on a phone 360 pixels wide."""
_LONGEST_BY_A_BAR = 16
_WIDEST_ALIGNED = 5
_MOST_ON_A_LINE = 2
_PARAGRAPH = 400
_MOST_COMPUTED_LINES = 10
_MOST_DESCRIBED = 12
_MOST_IN_FULL = 3
_JOINT = " · "
_SIGNS = {"bought": "▲", "adjusted": "◆"}


def bar(value: int, empty: int, full: int, most_cells: int = _BAR_CELLS) -> str:
    """A bar of blocks that shows where a value stands between two ends."""
    cells = min(full - empty, most_cells)
    filled = min(max(round((value - empty) * cells / (full - empty)), 0), cells)
    return "█" * filled + "░" * (cells - filled)


def stat_lines(rows: Sequence[Row], *, focus: str | None = None) -> list[str]:
    """Numbers first, in a fixed width, so that they line up whatever the names are."""
    width = max((len(each.text) for each in rows if len(each.text) <= _WIDEST_ALIGNED), default=0)
    # A wide number such as 10/5 would push the name onto a line of its own on a phone.
    cells = _BAR_CELLS if width <= 2 else _BAR_CELLS // 2
    lines = []
    for each in rows:
        picture = ""
        if each.bar:
            picture = f"{bar(each.value, *each.bar, cells)} "
        name, pointer = plain(each.stat.name), ""
        if each.stat.id == focus:
            name, pointer = bold(each.stat.name), " ◂"
        number = code(picture + each.text.rjust(width, " "))
        lines.append(f"{number} {name}{_link(each)}{_marks(each)}{_beside(each)}{pointer}{_extras(each)}")
    return lines


def stat_phrases(rows: Sequence[Row]) -> list[str]:
    """Each stat as its short name and its number."""
    return [_short_phrase(each) for each in rows]


def phrase_lines(rows: Sequence[Row]) -> list[str]:
    """As many stats to a line as a phone has room for, so that no name is parted from its number."""
    # Every number gets the same room, so a stat stays on its line as the number changes.
    lines = paginate(
        rows, _PHONE_COLUMNS, lambda each: len(f"{each.stat.short or each.stat.name} 0/0 · "), _MOST_ON_A_LINE
    )
    return [" · ".join(stat_phrases(line)) for line in lines if line]


def sheet_lines(sheet: Sheet) -> list[str]:
    """The body of a sheet, with all its pages run together."""
    return body_lines(sheet, outline(LaidOut(sheet)))


def body_lines(sheet: Sheet, blocks: Sequence[Block]) -> list[str]:
    """Each block's heading and lines, then a key to any marks. A message may end after any of them."""
    lines = []
    for block in blocks:
        under = block_lines(block)
        lines += headed(f"### {plain(block.title)}", under) if block.title else under
    return lines + key_to_marks(sheet, lines)


def key_to_marks(sheet: Sheet, lines: Sequence[str]) -> list[str]:
    """A line that says what the marks in these lines mean, if they have any."""
    used = [kind for kind, sign in _SIGNS.items() if any(sign in line for line in lines)]
    key = [f"{_SIGNS[kind]} {plain(means)}" for kind, means in marks_used(sheet).items() if kind in used]
    return [f"-# {' · '.join(key)}"] if key else []


def choice_lines(sheet: Sheet) -> list[str]:
    """Each choice under its step's name."""
    return lines_of_choices(LaidOut(sheet).choices)


def lines_of_choices(choices: Sequence[tuple[str, str]]) -> list[str]:
    return packed([f"{plain(step)}: {bold(option)}" for step, option in choices], NARROW_COLUMNS)


def condition_lines(laid_out: LaidOut, *, titled: bool = True) -> list[str]:
    """The conditions that are on, with their levels."""
    names = [bold(f"{row.stat.name} {row.text}".rstrip()) for row in laid_out.conditions]
    title = f"{CONDITIONS_TITLE}: " if titled else ""
    return [title + line for line in packed(names, _PARAGRAPH)]


def pool_text(balance: Balance) -> str:
    """What a lasting pool still holds."""
    return f"{plain(balance.pool.name)} **{balance.left:,}** left of {balance.size:,}"


def xp_text(sheet: Sheet) -> str:
    """The character's XP, under the game's name for it."""
    return f"{plain(sheet.xp_title)} **{sheet.progress.xp:,}** in hand · {sheet.progress.earned:,} earned"


def counter_text(counter: CounterState) -> str:
    """A tracker such as Life Points: what is left, out of its maximum."""
    text = f"{plain(counter.name)} **{counter.text}**"
    if counter.down:
        text += " · **down**"
    return text


def change_lines(changes: Sequence[Change]) -> list[str]:
    """Each number before and after a change."""
    return [f"{plain(each.name)}: {plain(each.before)} → {bold(each.after)}" for each in changes]


def block_lines(block: Block) -> list[str]:
    """What stands under a block's heading."""
    lines = []
    for text in block.texts:
        first, *rest = plain_lines(text.text)
        lines += [f"{bold(text.name + ':')} {first}", *rest]
    lines += _LINES_IN_STYLE[block.style](block)
    if block.style is not Style.ENTRIES:
        lines += [f"-# {plain(f'{row.stat.name}: {row.note}')}" for row in block.rows if row.note]
    for line in packed([plain(phrase) for phrase in block.quiet_phrases()], _PARAGRAPH):
        lines.append(f"-# {plain(block.quiet_title)}: {line}.")
    if block.unwritten:
        lines.append(f"-# Not written: {plain(', '.join(block.unwritten))}.")
    if block.remark:
        lines.append(f"-# {plain(block.remark)}")
    return lines


def _bar_lines(block: Block) -> list[str]:
    rows = block.rows
    if any(len(row.stat.name + _link(row)) > _LONGEST_BY_A_BAR for row in rows):  # they would wrap
        rows = [row._replace(bar=None) for row in rows]
    aligned = iter(stat_lines(rows))
    return _by_cluster(block, lambda rows: [next(aligned) for _ in rows])


def _compact_lines(block: Block) -> list[str]:
    if any(row.extras or row.beside for row in block.rows):
        return _by_cluster(block, lambda rows: [_phrase(row) for row in rows])
    if block.style is Style.COMPACT:
        return _by_cluster(block, lambda rows: packed([_phrase(row) for row in rows]))
    # Names run on as a paragraph, which suits any width.
    return _by_cluster(block, lambda rows: packed([_named(row) for row in rows], _PARAGRAPH))


def _named(row: Row) -> str:
    return f"{plain(row.stat.name)}{_link(row)} {plain(row.text)}".rstrip() + _marks(row)


def _total_lines(block: Block) -> list[str]:
    width, lines = max(len(row.text) for row in block.rows), []
    for row in block.rows:
        name = f"{bold(row.stat.name)} {plain(row.label)}" if row.label else plain(row.stat.name)
        lines.append(f"{code(row.text, width)} {name}{_marks(row._replace(text=''))}")
    return lines


def tight_phrase(row: Row, name: str) -> str:
    """A row under another name, without its link or what is derived from it."""
    state = f" {bold(row.label)}" if row.label == DOWN else ""
    return f"{plain(name)} {_number(row)}".rstrip() + _marks(row) + _beside(row) + state


def score_phrase(row: Row, name: str, *, with_bought: bool) -> str:
    """As `tight_phrase`, with the number first, as it is by a bar."""
    return f"{code(row.text)} {plain(name)}{_marks(row, with_bought)}{_beside(row)}"


def _computed_lines(block: Block) -> list[str]:
    if len(block.rows) > _MOST_COMPUTED_LINES and not any(row.extras for row in block.rows):
        return _by_cluster(
            block, lambda rows: packed([_short_phrase(row) + _marks(row) + _beside(row) for row in rows])
        )
    aligned = iter(stat_lines([row._replace(bar=None) for row in block.rows]))
    return _by_cluster(block, lambda rows: [next(aligned) for _ in rows])


def _counter_lines(block: Block) -> list[str]:
    is_long = len(block.rows) > _MOST_IN_FULL
    phrases = [tight_phrase(row, (is_long and row.stat.short) or row.stat.name) for row in block.rows]
    return packed(phrases, NARROW_COLUMNS)


def _action_lines(block: Block) -> list[str]:
    """If any would wrap, all numbers go under their names. Actions with nothing to say run on, last."""
    rows = [row for row in block.rows if row.text]
    if any(len(f"{row.stat.name} {row.text}") > NARROW_COLUMNS for row in rows):
        lines = [f"{bold(row.stat.name)}\n-# {plain(row.text)}" for row in rows]
    else:
        lines = [_phrase(row) for row in rows]
    name = bold if lines else plain
    return lines + packed([name(row.stat.name) for row in block.rows if not row.text], _PARAGRAPH)


def _ladder_lines(block: Block) -> list[str]:
    lines = []
    for rung in block.clusters:
        names = [f"{bold(row.stat.name)}{_link(row)}{_marks(row)}" for row in rung.rows]
        start = f"{code(rung.rows[0].text)} {plain(rung.title)}: "
        lines += [start + line for line in packed(names, _PARAGRAPH)]
    return lines


def _entry_lines(block: Block) -> list[str]:
    """What the game says of an entry is one pick away, so a long list has only the player's own notes."""
    is_short = block.is_described and len(block.rows) <= _MOST_DESCRIBED
    if not any(row.note or (is_short and row.stat.description) for row in block.rows):
        return _compact_lines(block)

    def described(row: Row) -> str:
        line = _phrase(row)
        if row.note or (is_short and row.stat.description):
            line += f"\n-# {plain(row.small_print)}"
        return line

    return _by_cluster(block, lambda rows: [described(row) for row in rows])


_LINES_IN_STYLE: dict[Style, Callable[[Block], list[str]]] = {
    Style.BARS: _bar_lines,
    Style.COMPACT: _compact_lines,
    Style.LADDER: _ladder_lines,
    Style.ENTRIES: _entry_lines,
    Style.TOTALS: _total_lines,
    Style.COMPUTED: _computed_lines,
    Style.COUNTERS: _counter_lines,
    Style.ACTIONS: _action_lines,
    Style.TEXTS: lambda block: [],
}


def _by_cluster(block: Block, lines_of: Callable[[Sequence[Row]], list[str]]) -> list[str]:
    lines = []
    for cluster in block.clusters:
        if cluster.title:
            lines += headed(f"-# {bold(cluster.title)}", lines_of(cluster.rows))
        else:
            lines += lines_of(cluster.rows)
    return lines


def headed(heading: str, lines: list[str]) -> list[str]:
    """A heading shares an item with its first line, so that no page ends on it."""
    if not lines:
        return []
    return [f"{heading}\n{lines[0]}", *lines[1:]]


def packed(phrases: list[str], columns: int = _PHONE_COLUMNS) -> list[str]:
    """As many phrases to a line as there is room for."""
    lines = paginate(
        phrases, columns + len(_JOINT), lambda each: len(each.replace("**", "").replace("` ", " ") + _JOINT)
    )
    return [_JOINT.join(line) for line in lines if line]


def _phrase(row: Row) -> str:
    """A score stands out by its number, and an entry by its name."""
    phrase = f"{plain(row.stat.name)}{_link(row)} {_number(row)}"
    if row.bar is None:
        phrase = f"{bold(row.stat.name)}{_link(row)} {plain(row.text)}".rstrip()
    return phrase + _marks(row) + _beside(row) + _extras(row)


def _short_phrase(row: Row) -> str:
    return f"{plain(row.stat.short or row.stat.name)} {_number(row)}".rstrip()


def _number(row: Row) -> str:
    """In bold. It may be a label, which is the game's own text."""
    if not row.text:
        return ""
    if row.text.lstrip("+-").replace(".", "").isdecimal():
        return f"**{row.text}**"
    return bold(row.text)


def _link(row: Row) -> str:
    """What is derived from a stat already takes its link into account, and says more."""
    if not row.linked or row.extras or row.beside:
        return ""
    return f" ({plain(row.linked)})"


def _beside(row: Row) -> str:
    return "".join(f" ({_number(each)}{_marks(each)})" for each in row.beside)


def _extras(row: Row) -> str:
    if not row.extras:
        return ""
    phrases = [f"{_short_phrase(each)}{_marks(each)}" for each in row.extras]
    return _JOINT + fit(phrases, _PARAGRAPH, _JOINT, " in the PDF")


def code(text: str, width: int = 0) -> str:
    """In fixed-width type, padded on the left. A backtick cannot be escaped there, so it is swapped."""
    return "`" + text.replace("`", "'").rjust(width, "\N{NO-BREAK SPACE}") + "`"


def _marks(row: Row, with_bought: bool = True) -> str:
    """An entry without levels has no points to count, so its marks stand alone."""
    bought = adjusted = ""
    for cell in row.cells:
        part = "" if cell is row.cells[0] else f" {cell.part}"
        if cell.bought and with_bought:
            bought += f" ▲{cell.bought}{part}" if row.text else " ▲"
        if cell.adjusted:
            adjusted += f" ◆{cell.adjusted:+}{part}" if row.text else " ◆"
    return bought + adjusted
