"""Putting together what belongs together, so that each line holds only names, numbers and unknown words."""

from collections.abc import Sequence
from dataclasses import replace

from core_rules.creation.typed_scores.headings import apply_headings, with_columns
from core_rules.creation.typed_scores.model import Dots, Heading, Line, Name, Number, Token, Word, only
from core_rules.creation.typed_scores.step_rules import StepRules
from core_rules.creation.typed_scores.words import OTHER_FACTS, Role


def tidied(lines: Sequence[Line], rules: StepRules) -> list[Line]:
    """The lines, ready for pairing. A title or header row comes back with no tokens."""
    lines = [replace(line, tokens=_without_second_names(line.tokens)) for line in lines]
    lines = [replace(line, tokens=_without_sums(line.tokens)) for line in lines]
    lines = _with_other_facts_marked(lines)
    lines = [_with_commas_as_cells(line) for line in lines]
    lines = with_columns(_with_tables_turned(lines))
    lines = [apply_headings(line, rules) for line in lines]
    return _with_implied_scores(_with_other_facts_joined(_with_second_rows_joined(lines)))


def _without_second_names(tokens: Sequence[Token]) -> list[Token]:
    """Drop the second name of "Strength (STR)" and of "Climbing (STR)"."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if isinstance(token, Name) and kept:
            previous, following = kept[-1], tokens[index + 1 : index + 2]
            if isinstance(previous, Name) and token.terms == previous.terms:
                continue
            alone_in_brackets = "(" in token.before and all(")" in each.before for each in following)
            if alone_in_brackets and isinstance(previous, Name | Word):
                continue
        kept.append(token)
    return kept


def _without_sums(tokens: list[Token]) -> list[Token]:
    """Drop the sum of "Strength 17 = 15 + 2 Soldier", if it is right and the options do add that much."""
    names, numbers = only(Name, tokens), only(Number, tokens)
    numbers = [number for number in numbers if not isinstance(number, Dots)]
    if len(names) != 1 or len(numbers) < 3 or not names[0].term.added:
        return tokens
    total, base, *additions = numbers
    added = sum(number.parts[0] for number in additions)
    if added != names[0].term.added or total.parts[0] != base.parts[0] + added:
        return tokens
    if tokens.index(names[0]) > tokens.index(base):
        return tokens
    total.includes_added = True
    return tokens[: tokens.index(base)]


def _with_second_rows_joined(lines: Sequence[Line]) -> list[Line]:
    """Put the numbers of a row such as "+2 +1" beside those of "STR 15 DEX 13" above it."""
    joined: list[Line] = []
    for line in lines:
        above: list[Token] = joined[-1].tokens if joined else []
        names, scores = above[::2], above[1::2]
        are_pairs = len(only(Name, names)) == len(only(Number, scores)) == len(above) / 2
        if line.is_only_numbers and are_pairs and len(line.tokens) == len(names) > 1:
            columns = zip(names, scores, line.tokens, strict=True)
            joined[-1] = replace(joined[-1], tokens=[token for column in columns for token in column])
        else:
            joined.append(line)
    return joined


def _with_other_facts_marked(lines: list[Line]) -> list[Line]:
    """In a stat block, AC is not short for Acrobatics. Among typed scores alone, it is."""
    if not any(line.has(Word) for line in lines):
        return lines
    for line in lines:
        for index, token in enumerate(line.tokens):
            if isinstance(token, Name) and token.text in OTHER_FACTS and _is_shortened(token):
                line.tokens[index] = Word(token.text, token.source, token.before, token.cell)
    return lines


def _is_shortened(name: Name) -> bool:
    return name.text not in (name.term.name.casefold(), name.term.id, name.term.short.casefold())


def _with_commas_as_cells(line: Line) -> Line:
    """A spreadsheet saved as text parts its cells with a comma or a semicolon, and no space."""
    marks = [token.before.strip('"') for token in line.tokens[1:]]
    if len(marks) > 1 and all(mark and not mark.strip(",;") for mark in marks):
        cell = 0
        for token in line.tokens:
            cell += token.before.count(",") + token.before.count(";")
            token.cell = cell
    return line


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


def _with_other_facts_joined(lines: Sequence[Line]) -> list[Line]:
    """Join "Armor Class" to the number on the next line, unless numbers here come before their names."""
    joined: list[Line] = []
    for line in lines:
        numbers_come_first = len(joined) > 1 and joined[-2].is_only_numbers
        if line.is_only_numbers and joined and _is_another_fact(joined[-1]) and not numbers_come_first:
            joined[-1] = replace(joined[-1], tokens=[*joined[-1].tokens, *line.tokens])
        else:
            joined.append(line)
    return joined


def _is_another_fact(line: Line) -> bool:
    return len(line.tokens) == 1 and isinstance(line.tokens[0], Word) and line.tokens[0].text in OTHER_FACTS


def _with_implied_scores(lines: list[Line]) -> list[Line]:
    """Give a number to each entry of a list that is named without one."""
    if any(line.is_only_numbers for line in lines):
        return lines
    for line in lines:
        if line.tokens and isinstance(line.tokens[0], Number):
            continue
        tokens: list[Token] = []
        for index, token in enumerate(line.tokens):
            tokens.append(token)
            has_a_number = only(Number, line.tokens[index + 1 : index + 2])
            if isinstance(token, Name) and token.term.score_if_named is not None and not has_a_number:
                tokens.append(Number("", token.source, parts=(token.term.score_if_named,)))
        line.tokens = tokens
    return lines
