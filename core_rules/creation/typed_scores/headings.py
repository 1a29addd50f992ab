"""Words such as Score, Mod and Save, which say what the numbers after them or under them are."""

from collections.abc import Sequence
from dataclasses import replace

from core_rules.creation.typed_scores.model import (
    Entry,
    Heading,
    Line,
    Name,
    Number,
    Token,
    Unclear,
    Word,
    only,
)
from core_rules.creation.typed_scores.step_rules import StepRules, Term
from core_rules.creation.typed_scores.words import Role


def with_columns(lines: Sequence[Line]) -> list[Line]:
    """Tell each line the columns of the header row above it, and empty that row."""
    result = []
    columns: list[Role] = []
    listed: set[Term] = set()
    for line in lines:
        if _is_a_header_row(line):
            columns, listed = _columns(line.tokens), set()
            result.append(replace(line, tokens=[]))
            continue
        terms = {name.term for name in only(Name, line.tokens)}
        if terms & listed or (line.has(Word) and not line.has(Number)):  # the table has ended
            columns = []
        listed |= terms
        result.append(replace(line, columns=columns))
    return result


def _is_a_header_row(line: Line) -> bool:
    if line.has(Number) or line.has(Name) or not line.has(Heading):
        return False
    words = only(Word, line.tokens)
    return not words or len({token.cell for token in line.tokens}) > len(words) or "," in words[-1].before


def _columns(header: Sequence[Token]) -> list[Role]:
    columns: list[Role] = []
    for index, token in enumerate(header):
        role = Role.UNKNOWN
        if isinstance(token, Heading):
            role = token.role
        if role is Role.NAMES or (role is Role.UNKNOWN and index == 0):
            continue
        if token.set_apart or columns[-1:] != [role]:  # "Saving Throw" is one column
            columns.append(role)
    # A table may be printed in two or three parts, side by side.
    for width in range(2, min(len(columns), 6)):
        if columns == columns[:width] * (len(columns) // width):
            return columns[:width]
    return columns


def apply_columns(entry: Entry, rules: StepRules) -> None:
    """Give an entry's numbers the roles of their columns, where they fit them."""
    columns, numbers = list(entry.columns), entry.numbers
    if not columns or any(number.role for number in numbers):
        return
    if len(numbers) == 1 and len(numbers[0].parts) == 2 and columns[:2] == [Role.SECOND_PART, Role.SCORE]:
        numbers[0].parts = numbers[0].parts[::-1]
        return
    if len(numbers) == len(columns) + 1 and Role.SCORE not in columns and Role.UNKNOWN not in columns:
        columns.insert(0, Role.SCORE)  # the score's column often has no heading
    while len(columns) > len(numbers) and columns[-1] is Role.UNKNOWN:  # such as a column of notes
        columns.pop()
    if len(columns) != len(numbers):
        if columns[1:] and columns[0] in (Role.SECOND_PART, Role.UNCHECKED):
            raise Unclear(entry.name, f"The numbers of {entry.name.term.name} do not fit the header row.")
        return
    for number, role in zip(numbers, columns, strict=True):
        if role is not Role.UNKNOWN:
            number.role = role
        elif Role.SCORE in columns:
            number.role = Role.UNCHECKED
    if any(n.role is Role.SCORE and n.signed for n in numbers) and not rules.signs_scores:
        for number in numbers:  # it was a title, such as "Scores and modifiers", in no order
            number.role = None


def apply_headings(line: Line, rules: StepRules) -> Line:
    """Give each number the role of the heading beside it, and drop the headings."""
    if not line.has(Heading):
        return line
    tokens = line.tokens
    numbers = only(Number, tokens)
    is_too_short_for_a_list = not line.has(Name) and sum(len(n.parts) for n in numbers) < len(rules.stats)
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if not isinstance(token, Heading):
            if not _is_a_headings_total(tokens, index):
                kept.append(token)
        elif token.role is not Role.NAMES:
            for number in _numbers_headed(tokens, index):
                number.role = token.role
        elif is_too_short_for_a_list and index == len(tokens) - len(numbers) - 1:  # "Skills: 3"
            kept.append(Word(token.text, token.source, token.before))
    if not line.has(Name) and not line.has(Word) and all(n.role is Role.UNCHECKED for n in numbers):
        kept = []
    return replace(line, tokens=kept)


def _is_a_headings_total(tokens: Sequence[Token], index: int) -> bool:
    """The 7 of "Physical (7): Strength 3"."""
    if not 0 < index < len(tokens) - 1 or not isinstance(tokens[index], Number):
        return False
    heading, number, following = tokens[index - 1 : index + 2]
    is_a_title = isinstance(heading, Heading) and heading.role is Role.NAMES
    return is_a_title and number.bracketed and ":" in following.before


def _numbers_headed(tokens: Sequence[Token], index: int) -> list[Number]:
    """Those of "+2 mod", of "mod +2", or of a whole line that starts "Saves:"."""
    previous = only(Number, tokens[max(index - 1, 0) : index])
    following = only(Number, tokens[index + 1 : index + 2])
    leads_a_number = following and not following[0].before.strip(' :="')
    if previous and previous[0].role is None and not tokens[index].set_apart and not leads_a_number:
        return previous
    starts_the_line = all(isinstance(token, Heading | Word) for token in tokens[: min(index, 4)])
    if starts_the_line and index < 4:
        return only(Number, tokens)
    return following
