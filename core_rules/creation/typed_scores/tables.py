"""Tables, and words such as Score, Mod and Save that say what the numbers beside or under them are."""

from collections.abc import Sequence
from dataclasses import replace

from core_rules.creation.typed_scores.step_rules import StepRules, Term
from core_rules.creation.typed_scores.tokens import (
    Entry,
    Heading,
    Line,
    Name,
    Number,
    Role,
    Token,
    Unclear,
    Word,
    only,
    token_at,
)

_MOST_WORDS_BEFORE_A_HEADING = 3


def with_roles(lines: Sequence[Line], rules: StepRules) -> list[Line]:
    """The lines without their headings, which have passed their roles on. A header row has no tokens left."""
    for line in lines:
        _count_commas_as_cells(line)
    lines = _with_columns(_with_tables_turned(lines))
    return [_without_headings(line, rules) for line in lines]


def _count_commas_as_cells(line: Line) -> None:
    """A spreadsheet saved as text parts its cells with a comma or a semicolon, and no space."""
    marks = [token.before.strip('"') for token in line.tokens[1:]]
    if len(marks) > 1 and all(mark and not mark.strip(",;") for mark in marks):
        cell = 0
        for token in line.tokens:
            cell += token.before.count(",") + token.before.count(";")
            token.cell = cell


def _with_tables_turned(lines: Sequence[Line]) -> list[Line]:
    """Give each column of a table with stats across the top a line of its own."""
    result: list[Line] = []
    index = 0
    while index < len(lines):
        header, end = lines[index], index + 1
        if _has_a_stat_in_each_of_several_cells(header):
            while end < len(lines) and _is_a_row_under(header, lines[end]):
                end += 1
        if end > index + 1:
            result += _columns_as_lines(header, lines[index + 1 : end])
        else:
            result.append(header)
        index = end
    return result


def _has_a_stat_in_each_of_several_cells(line: Line) -> bool:
    cells = {token.cell for token in line.tokens}
    return len(only(Name, line.tokens)) > 1 and len(cells) == len(line.tokens) and not line.has(Number)


def _is_a_row_under(header: Line, row: Line) -> bool:
    """Whether the row's cells line up with the header's, with numbers alone under the stats."""
    named = {name.cell for name in only(Name, header.tokens)}
    headed = {token.cell for token in header.tokens}
    for token in row.tokens:
        if token.cell in named and not isinstance(token, Number):
            return False
        if isinstance(token, Number) and token.cell not in headed:
            return False
    if not named & {token.cell for token in row.tokens}:
        return False
    # A row that ends early may only have lost its first, empty cell.
    return row.tokens[-1].cell == header.tokens[-1].cell or "|" in row.tokens[0].before


def _columns_as_lines(header: Line, rows: Sequence[Line]) -> list[Line]:
    columns: dict[int, list[Token]] = {token.cell: [token] for token in header.tokens}
    for row in rows:
        role = None
        if isinstance(row.tokens[0], Heading) and row.tokens[0].role is not Role.NAMES:
            role = row.tokens[0].role
        for number in only(Number, row.tokens):
            if number.cell in columns:
                number.role = role
                columns[number.cell].append(number)
    return [Line(header.source, tokens) for tokens in columns.values() if len(tokens) > 1]


def _with_columns(lines: Sequence[Line]) -> list[Line]:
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
    """A line of headings. It may have unknown ones too, if they are in cells of their own."""
    if line.has(Number) or line.has(Name) or not line.has(Heading):
        return False
    words = only(Word, line.tokens)
    cells = {token.cell for token in line.tokens}
    return len(cells) > len(words) or "," in words[-1].before


def _columns(header: Sequence[Token]) -> list[Role]:
    """The role of each column of numbers."""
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
            raise Unclear(
                entry.name.source, f"The numbers of {entry.name.term.name} do not fit the header row."
            )
        return
    for number, role in zip(numbers, columns, strict=True):
        if role is not Role.UNKNOWN:
            number.role = role
        elif Role.SCORE in columns:
            number.role = Role.UNCHECKED
    if any(n.role is Role.SCORE and n.signed for n in numbers) and not rules.signs_scores:
        for number in numbers:  # it was a title, such as "Scores and modifiers", in no order
            number.role = None


def _without_headings(line: Line, rules: StepRules) -> Line:
    """Give each number the role of the heading beside it, and drop the headings."""
    if not line.has(Heading):
        return line
    tokens = line.tokens
    numbers = only(Number, tokens)
    is_too_short_for_a_list = not line.has(Name) and sum(len(n.parts) for n in numbers) < len(rules.stats)
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if _is_a_headings_total(tokens, index):
            continue
        if not isinstance(token, Heading):
            kept.append(token)
        elif token.role is not Role.NAMES:
            for number in _numbers_headed(tokens, index):
                number.role = token.role
        elif is_too_short_for_a_list and index == len(tokens) - len(numbers) - 1:  # "Skills: 3"
            kept.append(Word(token.text, token.source, token.before))
    if not line.has(Name) and not line.has(Word) and all(n.role is Role.UNCHECKED for n in numbers):
        kept = []  # "27 points"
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
    previous, following = token_at(tokens, index - 1), token_at(tokens, index + 1)
    leads_a_number = isinstance(following, Number) and not following.before.strip(' :="')
    may_look_back = not tokens[index].set_apart and not leads_a_number
    if isinstance(previous, Number) and previous.role is None and may_look_back:
        return [previous]
    is_early = index <= _MOST_WORDS_BEFORE_A_HEADING
    if is_early and all(isinstance(token, Heading | Word) for token in tokens[:index]):
        return only(Number, tokens)
    if isinstance(following, Number):
        return [following]
    return []
