"""What the template is given: plain data, never markup."""

import re
from dataclasses import asdict
from typing import Any

from bot.pictures.bars import bar
from bot.pictures.subject import Subject
from core_rules.model.rows import Row, Section
from core_rules.play.gauges import Gauge
from core_rules.text.cleaning import one_line, paragraphs
from core_rules.text.wording import counted

_MOST_LONG_BARS = 12
_CARD_LINES = 84
_LETTERS_IN_A_LINE = 18
_CARD_SECTIONS = 6
_CARD_NOTE_LINES = 6
_CARD_NOTE_LENGTH = 360
_PDF_NOTE_LINES = 150


def content(subject: Subject, *, card: bool) -> dict[str, Any]:
    """The data for the card, or else for the PDF."""
    sheet = subject.sheet
    sections, notes, left_out = sheet.sections, _pdf_notes(_tidy_notes(subject)), ""
    if card:
        sections, notes, left_out = _card_parts(subject)
    return {
        "card": card,
        "name": one_line(subject.name),
        "game": sheet.made_under.name,
        "credit": sheet.made_under.credit,
        "facts": _facts(subject),
        "description": one_line(subject.description),
        "gauges": [_gauge(gauge) for gauge in sheet.gauges],
        "xp": _minus(f"{sheet.progress.xp:,}"),
        "earned": _minus(f"{sheet.progress.earned:,}"),
        "sections": [_section(section) for section in sections],
        "notes": notes,
        "left-out": left_out,
    }


def _facts(subject: Subject) -> list[tuple[str, str]]:
    facts = list(subject.sheet.choices)
    if subject.sheet.build.npc:
        facts.append(("Role", "NPC"))
    elif player := one_line(subject.player):
        facts.append(("Player", player))
    return facts


def _tidy_notes(subject: Subject) -> str:
    return re.sub(r"\n{3,}", "\n\n", paragraphs(subject.notes).expandtabs(4))


def _card_parts(subject: Subject) -> tuple[list[Section], str, str]:
    """The sections and notes that a card has room for, and a sentence on what it leaves out."""
    sections, notes, left_out = _card_sections(subject.sheet.sections), "", []
    if hidden := _row_count(subject.sheet.sections) - _row_count(sections):
        left_out.append(counted(hidden, "more stat"))
    if subject.notes_on_card:
        whole_notes = _tidy_notes(subject)
        notes = _card_notes(whole_notes)
        if notes != whole_notes:
            left_out.append("the rest of the notes")
    if not left_out:
        return sections, notes, ""
    return sections, notes, f"The PDF has {' and '.join(left_out)}."


def _gauge(gauge: Gauge) -> dict[str, Any]:
    return {
        "name": gauge.name,
        "current": f"{gauge.current:,}",
        "maximum": f"{gauge.ceiling:,}",
        "down": gauge.down,
        "bar": asdict(bar((0, gauge.ceiling), gauge.current)),
    }


def _section(section: Section) -> dict[str, Any]:
    crowded = len(section.rows) > _MOST_LONG_BARS
    # A score can lie outside its bar, and bars compare only if they all stretch alike.
    reach = [score for row in section.rows for score in (*(row.bar or ()), row.value)]
    span = min(reach), max(reach)
    return {
        "title": section.title,
        "computed": section.computed,
        "crowded": crowded,
        "scaled": any(len(row.cells) > 1 for row in section.rows),
        "rows": [_row(row, span, crowded) for row in section.rows],
    }


def _row(row: Row, span: tuple[int, int], crowded: bool) -> dict[str, Any]:
    score, _, scale = _minus(row.text).partition("/")
    first, changes = row.cells[0], []
    for cell in row.cells:
        part = "" if cell is first else f"{cell.part} "
        changes += [("bought", part, cell.bought), ("adjusted", part, cell.adjusted)]
    return {
        "name": row.stat.name,
        "score": score,
        "scale": scale,
        "marks": [(kind, part + _minus(f"{points:+,}")) for kind, part, points in changes if points],
        "bar": asdict(bar(span, row.value, first.bought, first.adjusted, narrow=crowded))
        if row.bar
        else None,
    }


def _minus(number: str) -> str:
    return number.replace("-", "−")


def _row_count(sections: list[Section]) -> int:
    return sum(len(section.rows) for section in sections)


def _lines(row: Row) -> int:
    return 1 + len(row.stat.name) // (_LETTERS_IN_A_LINE + 1)


def _card_sections(sections: list[Section]) -> list[Section]:
    """As many rows as a card holds. The longest sections give way first."""
    sections, most = sections[:_CARD_SECTIONS], _CARD_LINES
    while sum(_lines(row) for section in sections for row in section.rows[:most]) > _CARD_LINES:
        most -= 1
    return [Section(section.title, section.rows[:most], section.computed) for section in sections]


def _card_notes(notes: str) -> str:
    kept = "\n".join(notes.split("\n")[:_CARD_NOTE_LINES])
    if len(kept) > _CARD_NOTE_LENGTH:
        kept = re.sub(r"\s\S{0,20}\Z", "", kept[:_CARD_NOTE_LENGTH])
    if kept == notes:
        return notes
    return kept.rstrip() + " …"


def _pdf_notes(notes: str) -> str:
    """Hundreds of short lines would take dozens of pages, so those are run together."""
    if notes.count("\n") >= _PDF_NOTE_LINES:
        return re.sub(r"\n+", " ¶ ", notes)
    return notes
