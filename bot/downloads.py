"""Files that the bot hands out: their names, and the party spreadsheet."""

import csv
import io
import re

from bot.usecases.parties.parties import Member, PartyView
from core_rules.text.cleaning import fold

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


def file_name(name: str, extension: str) -> str:
    """Plain ASCII, which is all that Discord's attachment links are known to take."""
    return f"{'-'.join(re.findall('[a-z0-9]+', fold(name)))[:60] or 'charsmith'}.{extension}"


def party_csv(view: PartyView) -> bytes:
    rows = [_row(member) for member in view.members]
    columns = list(dict.fromkeys([(0, "Character"), *(column for row in rows for column in row)]))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_cell(title) for _, title in columns)
    writer.writerows([_cell(row.get(column, "")) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark


def _row(member: Member) -> dict[tuple[int, str], str | int]:
    """Cells by column. A column's number keeps a stat called Player apart from the player."""
    character, sheet = member.character, member.sheet
    fixed: dict[str, str | int] = {
        "Character": character.name,
        "Player": "NPC" if character.npc else character.owner_name,
        "Status": character.status.value,
        "Game": sheet.made_under.name if sheet else "",
        "XP in hand": character.progress.xp,
        "XP earned": character.progress.earned,
    }
    row = {(0, title): value for title, value in fixed.items()}
    if sheet is None:
        return row
    row |= {(1, step): option for step, option in sheet.choices}
    for line in (line for section in sheet.sections for line in section.rows):
        if line.scale is None:
            row[2, line.stat.name] = line.value
        else:  # in one cell, 6/3 would become a date
            row[2, f"{line.stat.name} Aptitude"] = line.value
            row[2, f"{line.stat.name} Scale"] = line.scale
    return row | {(3, f"{gauge.name} now"): gauge.current for gauge in sheet.gauges}


def _cell(value: str | int) -> str | int:
    return _NOT_KEPT_AS_TEXT.sub("'", value) if isinstance(value, str) else value
