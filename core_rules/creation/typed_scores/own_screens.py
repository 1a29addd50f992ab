"""Recognising a copy of the bot's own sheet or wizard panel, and the parts that it has.

These patterns follow the screens' wording. Tests paste the real screens back in to keep the two together.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core_rules.creation.typed_scores.tokens import Source
from core_rules.creation.typed_scores.vocabulary import bare
from core_rules.game.definition import Game
from core_rules.model.rows import DERIVED_TITLE, GROUPS_TITLE
from core_rules.text.cleaning import fold

_XP_LINE = re.compile(r" \S+ in hand · \S+ earned")
_STEP_LINE = re.compile(r" · step \d+ of \d+: (.+)")
_PAGE_LINE = re.compile(r"^page (\d+) of \d+$")
_GAP = re.compile(r" (?=[:,)])|(?<=\() ")
_MARKER = re.compile(r"^(?:-#|#{1,3}) ")
_REVIEW, _NOTES, _BELONGINGS = "review", "notes", "belongings"
_OTHER_HEADINGS = (bare(DERIVED_TITLE), bare(GROUPS_TITLE), _BELONGINGS)


def normal(text: str) -> str:
    """Text as it is compared: the same whether the copy kept its Markdown or not."""
    # A label's backtick is shown as an apostrophe, and bold leaves a gap before the punctuation after it.
    return _GAP.sub("", bare(fold(text).replace("'", "`")))


@dataclass(frozen=True)
class CopiedLine:
    source: Source
    text: str
    """In `normal` form, and without the marker of a heading or of small print."""

    @property
    def is_small_print(self) -> bool:
        """Only a copy that kept its Markdown can tell."""
        return self.source.text.lstrip().startswith("-# ")


@dataclass(frozen=True)
class Copy:
    lines: Sequence[CopiedLine]
    head_length: int
    """A head holds a name, a description and counters, any of which can look like a score."""
    step_title: str = ""
    """For the wizard's page of a step, that step's name. The review is laid out as a sheet is."""
    page: int = 0
    """From 1, if the sheet has several."""

    @property
    def body(self) -> Sequence[CopiedLine]:
        return self.lines[self.head_length :]


def recognise(typed: str) -> Copy | None:
    """The copy that the text is, if it is one."""
    lines = []
    for number, text in enumerate(typed.splitlines(), 1):
        if normal(text):
            lines.append(CopiedLine(Source(number, text), normal(_MARKER.sub("", text.lstrip()))))
    page, page_line = 0, 0
    for length, line in enumerate(lines, 1):
        if not page and (found := _PAGE_LINE.match(line.text)):
            page, page_line = int(found[1]), length
        if page > 1:
            break
        if _XP_LINE.search(line.text):
            return Copy(lines, length, page=page)
        if found := _STEP_LINE.search(line.text):
            return Copy(lines, length, "" if found[1] == _REVIEW else found[1])
    if page:
        return Copy(lines, page_line, page=page)
    return None


def sections(copy: Copy, game: Game) -> dict[str, list[CopiedLine]]:
    """A sheet's lines by the id of the step that they stand under. Those before any heading are under ""."""
    step_ids = {normal(step.name): step.id for step in game.steps if step not in game.choice_steps}
    has_markdown = any(line.source.text.startswith("### ") for line in copy.body)
    found: dict[str, list[CopiedLine]] = {"": []}
    under: list[CopiedLine] = found[""]
    for line in copy.body:
        may_be_a_heading = line.source.text.startswith("### ") or not has_markdown
        step_id = step_ids.get(line.text)
        if may_be_a_heading and step_id and step_id not in found:
            under = found[step_id] = []
        elif may_be_a_heading and line.text == _NOTES:
            break
        elif may_be_a_heading and (line.text in _OTHER_HEADINGS or (has_markdown and len(found) > 1)):
            under = found.setdefault(f"@{line.text}", [])
        else:
            under.append(line)
    return found


def belongings(found: dict[str, list[CopiedLine]]) -> list[CopiedLine] | None:
    """Where a sheet lists what a step of gear bought."""
    return found.get(f"@{_BELONGINGS}")


def choices(copy: Copy, game: Game) -> dict[str, str]:
    """The options that a sheet names before its first heading, by step id."""
    before_headings = [*copy.lines[: copy.head_length], *sections(copy, game)[""]]
    text = "\n".join(f" · {line.text} · " for line in before_headings)
    chosen = {}
    for step in game.choice_steps:
        for option in step.options:
            if f" · {normal(f'{step.name}: {option.name}')} · " in text:
                chosen[step.id] = option.id
    return chosen
