"""Tables, headings and remarks: taking out of each line all that is not a name or a number."""

import re

from core_rules.creation.typed_scores.tokens import (
    UNKNOWN,
    UNPUNCTUATED,
    Line,
    Role,
    matching,
    only,
    shape,
    without,
)
from core_rules.creation.typed_scores.vocabulary import Term, Vocabulary

_HEADER_ROW = r"(?:[:,|()h]|w[,|])*(?:(?<=[,|])w)?"  # headings; an unknown one needs a cell of its own
_SECOND_NAME = r"(?<=[nw])\(n\)"  # Climbing (STR)
_HEADINGS_TOTAL = r"(?<=^h)\(9\)(?=:)"  # Physical (7): Strength 3
_FACT = r"(?<![n(])(?<!n[:,|])f[:,|]?9+"  # AC 16
_REMARK = r"\(w[wf,]*\)|(?<=[9)])[:,|]+w[,|]*$"  # STR 15 (rolled), or a last column of notes
_TITLE = r"^[wf:,|()]*w"  # Tamsin: STR 15, DEX 14


def without_headings(lines: list[Line]) -> list[Line]:
    """The lines once every heading has given its role to the numbers beside it or under it."""
    result = []
    columns: list[Role | None] = []
    in_the_table: set[Term] = set()
    for line in _with_tables_turned(lines):
        # A subtitle ends a table, unless the rows below would then be read the wrong way round.
        after_a_subtitle = columns if columns[:1] == [Role.SECOND_PART] else []
        if only("h", line) and re.fullmatch(_HEADER_ROW, shape(line)):
            columns, in_the_table = _columns(line) or after_a_subtitle, set()
            continue
        terms = {name.terms[0] for name in only("n", line)}
        if terms & in_the_table or (only(UNKNOWN, line) and not only("9", line)):
            columns = after_a_subtitle
        in_the_table |= terms
        for token in line:
            token.columns = columns
        line = without(_HEADINGS_TOTAL, without(_SECOND_NAME, line))
        _pass_roles_on(line)
        if re.fullmatch("h:?9", shape(line)) and line[0].role is Role.NAMES:  # "Skills: 3" is only a count
            line[0].shape = "f"
        if any(token.role is not Role.UNCHECKED for token in only("n9wfx", line)):  # more than "27 points"
            result.append(without("h", line))
    return result


def without_remarks(line: Line, vocabulary: Vocabulary) -> Line:
    """The line less those unknown words that cannot change what it means."""
    line = without(_FACT, line)
    first_name = shape(line).find("n")
    line = line[:first_name] + without(_REMARK, line[first_name:])
    # Before one stat, as in "Chain mail: Str 13", a title may make it a requirement.
    count = len(only("n", line))
    if count >= len(vocabulary.stats):
        return without(_TITLE + "(?=[:,|(]*n)", line)
    return without(_TITLE + "(?=[:,|]+n)", line) if count > 1 else line


def _with_tables_turned(lines: list[Line]) -> list[Line]:
    """Give each column of a table with names across the top a line of its own."""
    result, waiting = [], list(lines)
    while waiting:
        line = waiting.pop(0)
        header = only(UNPUNCTUATED, line)
        columns = {token.cell: [token] for token in header}
        is_a_header = len(only("n", header)) > 1 and len(columns) == len(header) and not only("9", header)
        while is_a_header and waiting and _is_a_row_under(header, waiting[0]):
            row = waiting.pop(0)
            _pass_roles_on(row)
            for number in only("9", row):
                columns[number.cell].append(number)
        result += [column for column in columns.values() if len(column) > 1] or [line]
    return result


def _is_a_row_under(header: Line, row: Line) -> bool:
    named, numbered = {name.cell for name in only("n", header)}, {number.cell for number in only("9", row)}
    if not named & numbered or not numbered <= {token.cell for token in header}:
        return False
    if any(token.cell in named for token in only("nhwfx", row)):
        return False
    # A row that ends early may only have lost its first, empty cell.
    keeps_its_place = row[0].shape == "|" and (header[0].cell > 0 or named <= numbered)
    return only(UNPUNCTUATED, row)[-1].cell == header[-1].cell or keeps_its_place


def _columns(header: Line) -> list[Role | None]:
    """The role of each column of numbers, or None where its heading is unknown."""
    columns: list[Role | None] = []
    for token, previous in zip(header, [None, *header], strict=False):
        goes_on = previous and previous.role and previous.role is token.role  # Saving Throw
        if token.shape in "hw" and token.role is not Role.NAMES and not goes_on:
            columns.append(token.role)
    if only("hw", header)[0].shape == "w":
        del columns[0]
    # A table may be printed in two or three parts, side by side.
    for width in range(2, min(len(columns), 6)):
        if columns == columns[:width] * (len(columns) // width):
            return columns[:width]
    return columns


def _pass_roles_on(line: Line) -> None:
    for index, heading in enumerate(line):
        if heading.shape != "h" or heading.role is Role.NAMES:
            continue
        before, after = line[:index], line[index + 1 :]
        if shape(before[-1:]) == "9" and not before[-1].role and not re.match(":?9", shape(after)):
            headed = before[-1:]  # +2 mod
        elif not only("n9", before):
            headed = after  # Saves: Str +4, Con +3
        else:
            headed = matching(r"^[:,|(]*9", after)  # mod +2
        for number in only("9", headed):
            number.role = heading.role
