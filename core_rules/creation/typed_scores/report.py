"""Telling the player which lines were refused, and which were passed over."""

import re
from collections.abc import Sequence
from itertools import groupby

from core_rules.creation.typed_scores.model import Line, Number, Problem, Token, Word, only
from core_rules.errors import Refusal
from core_rules.text.wording import quoted

MOST_PROBLEMS = 20

_MARKDOWN = re.compile(r"\\(.)|\*\*|`|^\s*(?:-#|#{1,6}|>) ")


def refusal(problems: Sequence[Problem], name_lines: bool) -> Refusal:
    """The first problems from the top, each with its line where there are several to tell apart."""
    reasons = []
    for source, reason in sorted(dict.fromkeys(problems), key=lambda problem: problem[0].number)[
        :MOST_PROBLEMS
    ]:
        if name_lines and source.number:
            reasons.append(f"Line {source.number}, {quoted(_as_read(source.text))}: {reason}")
        else:
            reasons.append(reason)
    return Refusal(*reasons)


def passed_over(lines: Sequence[Line], used: set[Token]) -> tuple[str, ...]:
    """Each line of which nothing was read, and the unread parts of the others."""
    used = used | {number.split_from for number in only(Number, used) if number.split_from}
    read_sources = {token.source for token in used}
    texts = []
    for line in lines:
        if line.source not in read_sources:
            texts.append(_as_read(line.source.text))
        elif parts := _unread_parts(line.tokens, used):
            texts.append(f"{', '.join(parts)} in line {line.source.number}")
    return tuple(quoted(text)[1:-1] for text in texts)


def _unread_parts(tokens: Sequence[Token], used: set[Token]) -> list[str]:
    parts = []
    for was_read, some in groupby(tokens, lambda token: token in used):
        stretch = list(some)
        if not was_read and any(isinstance(token, Word | Number) for token in stretch):
            parts.append(" ".join(token.text for token in stretch))
    return parts


def _as_read(text: str) -> str:
    return _MARKDOWN.sub(lambda found: found[1] or "", text)
