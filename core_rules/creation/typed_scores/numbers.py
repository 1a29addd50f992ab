"""Reading one number, in digits or in dots."""

import re

from core_rules.creation.typed_scores.model import Dots, Number
from core_rules.creation.typed_scores.step_rules import StepRules
from core_rules.text.wording import quoted

NUMBER = re.compile(r"(?:[+-] ?)?\d+(?:\.\d+)?(?: ?/ ?[+-]?\d+(?:\.\d+)?)*")

_FULL_DOTS, _EMPTY_DOTS = "●•⬤◉⚫★⭐■", "○◦◯⚪☆□"
_FULL_BARS, _EMPTY_BARS = "█▓▰▮", "░▒▱▯"
_FULL, _EMPTY = _FULL_DOTS + _FULL_BARS, _EMPTY_DOTS + _EMPTY_BARS
DOTS = re.compile(rf"([{_FULL}])(?: ?\1)*(?: ?[{_EMPTY}])*|[{_EMPTY}](?: ?[{_EMPTY}])*")

_POINT_BEFORE = re.compile(r"(?<![^\W_])(?<!\.)\.$")
_CHANGE_BEFORE = re.compile(r"[+-]= ?$")


def read_digits(text: str, before: str, rules: StepRules) -> Number:
    """A match of `NUMBER`, given the few characters before it."""
    if flaw := _flaw(text, before):
        return Number(text, parts=(0,), flaw=f"{quoted(text)} {flaw}")
    if rules.part_names and before.rstrip().endswith("/"):
        flaw = f"{quoted('/' + text)} has no {rules.part_names[0]} before it. {rules.advice}"
    elif text.startswith("+") and (before[-1:].isdigit() or (text[1] == " " and before[-2:-1].isdigit())):
        flaw = f"{quoted(text)} could be a score or a change. Type the score that you want."
    elif _dash_may_separate(text, before, rules):
        if rules.has_negative_scores:
            flaw = f"{quoted(text)} could be a negative score or a dash. Write it like -1 or : 1."
        text = text[1:].lstrip()
    parts = tuple(int(part.replace(" ", "")) for part in text.split("/"))
    return Number(text, parts=parts, signed=text[0] in "+-", flaw=flaw)


def read_dots(text: str) -> Dots:
    """A match of `DOTS`."""
    cells = text.replace(" ", "")
    filled = len(cells.rstrip(_EMPTY))
    return Dots(text, parts=(filled,), cells=len(cells), is_bar=cells[0] in _FULL_BARS + _EMPTY_BARS)


def _flaw(text: str, before: str) -> str:
    if "." in text or _POINT_BEFORE.search(before):
        return "is not a whole number. Put a space or comma between scores."
    if re.search(r"\d{8}", text):
        return "is too large for a score. Put a space or comma between scores."
    if _CHANGE_BEFORE.search(before):
        return "could be a score or a change. Type the score that you want."
    return ""


def _dash_may_separate(text: str, before: str, rules: StepRules) -> bool:
    """As it does in "Str - 6", "Str-6" and "7-6-6"."""
    if not text.startswith("-"):
        return False
    if text.startswith("- ") or before[-1:].isdigit():
        return True
    return before[-1:].isalpha() and not rules.has_negative_scores
