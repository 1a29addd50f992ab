"""A party as a CSV file: /party export."""

import csv
import io
import re

from bot.pacing import paced
from bot.usecases.parties.parties import Member, PartyView

_DATE_WORD = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|[ap]m"
)
# Text that a spreadsheet would run as a formula (also after a semicolon, where that separates cells)
# or turn into a number, date, time or truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    rf"^(?=\s*[=+\-@＝＋－＠]|(?=.*\d)(?:{_DATE_WORD}|[\d\We])+$|(?:true|false)$)|(?<=;)(?=\s*[=+\-@])",
    re.IGNORECASE,
)


# A column is a kind and a title. The kind keeps a stat called Player apart from the player.
Column = tuple[str, str]
Cell = str | int


async def party_csv(view: PartyView) -> bytes:
    """One row for each member, with a column for every stat that any of them has."""
    titles: dict[Column, str] = {("fact", "Character"): "Character"}
    rows = []
    async for member in paced(view.members):
        row = _row(member)
        for column in row:
            titles.setdefault(column, column[1])
        rows.append(row)

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_kept_as_it_is, titles.values()))
    async for row in paced(rows):
        writer.writerow(_kept_as_it_is(row.get(column, "")) for column in titles)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark


def _row(member: Member) -> dict[Column, Cell]:
    character, sheet = member.character, member.sheet
    facts: dict[str, Cell] = {
        "Character": character.name,
        "Player": "NPC" if character.npc else character.owner_name,
        "Status": character.status.value,
        "Game": sheet.made_under.name if sheet else "",
        "XP in hand": character.progress.xp,
        "XP earned": character.progress.earned,
    }
    row = {("fact", title): value for title, value in facts.items()}
    if sheet is None:
        return row
    for step, option in sheet.choices:
        row["choice", step] = option
    for section in sheet.sections:
        for line in section.rows:
            for cell in line.cells:  # in one cell, 6/3 would become a date
                row["stat", f"{line.stat.name} {cell.part}".rstrip()] = cell.value
    for gauge in sheet.gauges:
        row["counter", f"{gauge.name} now"] = gauge.current
    return row


def _kept_as_it_is(cell: Cell) -> Cell:
    return _NOT_KEPT_AS_TEXT.sub("'", cell) if isinstance(cell, str) else cell
