"""A party as a CSV file: /party export."""

import csv
import io
import re
from dataclasses import replace
from enum import IntEnum, auto

from bot.fairness.pacing import paced
from bot.usecases.parties.parties import Member, PartyView
from core_rules.play.layout import LaidOut
from core_rules.play.outline import folded_rows
from core_rules.play.rows import Row, Section
from core_rules.wording.sheets import BELONGINGS_TITLE

_DATE_WORD = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|[ap]m"
)
# Text that a spreadsheet would run as a formula (also after a semicolon or a line break, where
# semicolons separate cells) or turn into a number, date, time or truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    rf"^(?=\s*[=+\-@＝＋－＠]|(?=.*\d)(?:{_DATE_WORD}|[\d\We])+$|(?:true|false)$)|(?<=[;\n])(?=\s*[=+\-@])",
    re.IGNORECASE,
)


class Kind(IntEnum):
    """Columns come in this order. The kind also keeps a stat called Player apart from the player."""

    FACT = auto()
    CHOICE = auto()
    COUNTER = auto()
    STAT = auto()
    LIST = auto()
    TEXT = auto()


Column = tuple[Kind, str]
Cell = str | int | float


async def party_csv(view: PartyView) -> bytes:
    """One row for each member, with a column for whatever any of them has."""
    rows = []
    had: set[Column] = {(Kind.FACT, "Character")}
    columns: dict[Column, None] = dict.fromkeys(had)
    async for member in paced(view.members):
        row, zeros = _row(member)
        columns |= dict.fromkeys(row)
        had |= row.keys() - zeros
        rows.append(row)
    in_order = sorted((column for column in columns if column in had), key=lambda column: column[0])

    # A StringIO would take four bytes a character. Excel reads UTF-8 only after a byte-order mark.
    data = io.BytesIO()
    text = io.TextIOWrapper(data, encoding="utf-8-sig", newline="", write_through=True)
    writer = csv.writer(text)
    writer.writerow(_kept_as_it_is(title) for _, title in in_order)
    async for row in paced(rows):
        writer.writerow(_kept_as_it_is(row.get(column, "")) for column in in_order)
    return data.getvalue()


def _row(member: Member) -> tuple[dict[Column, Cell], set[Column]]:
    """A member's cells, and the columns of those that are zeros which a sheet would fold away."""
    # A sheet keeps what it works out, so use a copy that is soon dropped.
    character, sheet = member.character, member.sheet and replace(member.sheet)
    xp = sheet.xp_title if sheet else "XP"
    facts: dict[str, Cell] = {
        "Character": character.name,
        "Player": "NPC" if character.npc else character.owner_name,
        "Status": character.status.value,
        "Game": sheet.made_under.name if sheet else "",
        f"{xp} in hand": character.progress.xp,
        f"{xp} earned": character.progress.earned,
    }
    row = {(Kind.FACT, title): value for title, value in facts.items()}
    zeros: set[Column] = set()
    if sheet is None:
        return row, zeros
    laid_out = LaidOut(sheet)
    for step, option in laid_out.choices:
        _put(row, Kind.CHOICE, step, option)
    for counter in laid_out.unhidden_counters:
        _put(row, Kind.COUNTER, f"{counter.name} now", counter.current)
    for balance in sheet.open_pools:
        if balance.pool.id not in sheet.current.definition.sheet.hide:
            _put(row, Kind.COUNTER, f"{balance.pool.name} left", balance.left)
    for section in laid_out.numbers:
        zeros |= _put_section(row, section)
    if sheet.belongings:
        _put(
            row,
            Kind.LIST,
            BELONGINGS_TITLE,
            "\n".join(_noted(item.text, item.note) for item in sheet.belongings),
        )
    for text in sheet.texts:
        if text.text:
            _put(row, Kind.TEXT, text.name, text.text)
    return row, zeros


def _put_section(row: dict[Column, Cell], section: Section) -> set[Column]:
    """Own entries, and those without levels, share one cell: each would be a column for one member."""
    folded = {line.stat.id for line in folded_rows(section) if line.value == 0}
    zeros, listed = set(), []
    for line in (*section.rows, *section.untaken):
        if line.is_own or (line.value and not line.text):
            listed.append(_in_words(line))
        elif line.text:
            for title, value in _numbers(line):
                column = _put(row, Kind.STAT, title, value)
                if line.stat.id in folded:
                    zeros.add(column)
        if not line.is_own:
            for extra in line.extras:
                _put(row, Kind.STAT, f"{line.stat.name} {extra.stat.name}", extra.amount)
    if listed:
        _put(row, Kind.LIST, section.title, "\n".join(listed))
    return zeros


def _numbers(line: Row) -> list[tuple[str, Cell]]:
    if line.is_labelled or not line.cells:
        return [(line.stat.name, line.text)]
    if line.hundredths:
        return [(line.stat.name, line.amount)]
    # In one cell, 6/3 would become a date.
    return [(f"{line.stat.name} {cell.part}".rstrip(), cell.value) for cell in line.cells]


def _in_words(line: Row) -> str:
    words = line.stat.name
    if line.linked:
        words += f" ({line.linked})"
    parts = [f"{words} {line.text}".rstrip(), *(f"{each.stat.name} {each.text}" for each in line.extras)]
    return _noted(", ".join(parts), line.note)


def _noted(words: str, note: str) -> str:
    return f"{words}: {note}" if note else words


def _put(row: dict[Column, Cell], kind: Kind, title: str, value: Cell) -> Column:
    """A game may give two things one name. The second is numbered, so that neither is lost."""
    column, count = (kind, title), 1
    while column in row:
        count += 1
        column = (kind, f"{title} ({count})")
    row[column] = value
    return column


def _kept_as_it_is(cell: Cell) -> Cell:
    return _NOT_KEPT_AS_TEXT.sub("'", cell) if isinstance(cell, str) else cell
