"""Pairing names with their numbers, however they are laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from core_rules.creation.typed_scores.step_rules import StepRules
from core_rules.creation.typed_scores.tokens import (
    WHOLE_TEXT,
    Dots,
    Entry,
    Line,
    Name,
    Number,
    Role,
    Token,
    Unclear,
    Word,
    only,
    token_at,
    tokens_of,
    without_name,
    without_score,
)
from core_rules.creation.typed_scores.vocabulary import OTHER_FACTS
from core_rules.text.wording import listed


def joined_up(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each line of numbers moved into the line above where it plainly belongs there."""
    joined: list[Line] = []
    for line in lines:
        if not (joined and line.is_only_numbers):
            joined.append(line)
            continue
        above = joined[-1]
        numbers_come_first = len(joined) > 1 and joined[-2].is_only_numbers
        if len(line.tokens) > 1 and _shape(above.tokens) == "n9" * len(line.tokens):
            # "+2 +1" under "STR 15 DEX 13"
            columns = zip(above.tokens[::2], above.tokens[1::2], line.tokens, strict=True)
            joined[-1] = replace(above, tokens=[token for column in columns for token in column])
        elif _shape(above.tokens) == "w" and above.tokens[0].text in OTHER_FACTS and not numbers_come_first:
            # "16" under "Armor Class"
            joined[-1] = replace(above, tokens=[*above.tokens, *line.tokens])
        else:
            joined.append(line)
    if any(line.is_only_numbers for line in joined):
        return joined
    return [_with_implied_scores(line) for line in joined]


def _with_implied_scores(line: Line) -> Line:
    """Give a number to each entry of a list that is named without one."""
    if isinstance(token_at(line.tokens, 0), Number):
        return line
    tokens: list[Token] = []
    for index, token in enumerate(line.tokens):
        tokens.append(token)
        has_a_number = isinstance(token_at(line.tokens, index + 1), Number)
        if isinstance(token, Name) and token.term.score_if_named is not None and not has_a_number:
            tokens.append(Number("", token.source, parts=(token.term.score_if_named,)))
    return replace(line, tokens=tokens)


def runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines that have no unknown words, in the groups that have to be read together."""
    for has_words, some in groupby([line for line in lines if line.tokens], lambda line: line.has(Word)):
        if has_words:
            continue
        block = list(some)
        alternates = re.fullmatch("(n9)+|(9n)+", _shape(tokens_of(block)))
        if alternates and any(len(line.tokens) % 2 for line in block):
            yield block  # a line breaks between a name and its number
        else:
            yield from _split_at_whole_lines(block)


def _shape(tokens: Sequence[Token]) -> str:
    """An n for each name, a 9 for each number and a w for each unknown word."""
    letters = {Name: "n", Number: "9", Dots: "9", Word: "w"}
    return "".join(letters[type(token)] for token in tokens)


def _split_at_whole_lines(block: Sequence[Line]) -> Iterator[list[Line]]:
    """A line with names and numbers is whole, unless a line of numbers beside it may belong to it."""
    run: list[Line] = []
    for index, line in enumerate(block):
        neighbours = block[max(index - 1, 0) : index + 2]
        may_go_on = any(each.is_only_numbers for each in neighbours) and not _is_a_list_of_extras(line)
        if line.has(Name) and line.has(Number) and not may_go_on:
            if run:
                yield run
            yield [line]
            run = []
        else:
            run.append(line)
    if run:
        yield run


def _is_a_list_of_extras(line: Line) -> bool:
    """Such as "Saves: Str +4, Con +3"."""
    return all(number.role in (Role.MODIFIER, Role.UNCHECKED) for number in only(Number, line.tokens))


def entries(run: Sequence[Line], rules: StepRules) -> list[Entry]:
    """Each name of a run with its numbers. Raises `Unclear` unless every token finds a place."""
    tokens = _without_group_headings(tokens_of(run))
    if not tokens:
        return []
    for first, second in pairwise(tokens):
        is_a_change = isinstance(first, Number) and isinstance(second, Number) and second.follows_an_arrow
        if is_a_change and first.source is second.source:
            raise without_name(second, rules.advice)
    stretches = [list(some) for _, some in groupby(tokens, lambda token: isinstance(token, Name))]
    if len(stretches) % 2 == 0:
        found = _with_numbers_on_one_side(stretches, rules)
    elif isinstance(tokens[0], Name):
        raise without_score(stretches[-1][0], rules.advice)
    else:
        found = _with_numbers_on_both_sides(stretches, rules)
    columns = {line.source: line.columns for line in run}
    for entry in found:
        entry.columns = columns.get(entry.name.source, ())
    return found


def _without_group_headings(tokens: Sequence[Token]) -> list[Token]:
    """A Group's name is a heading, unless it has a number or is one of a header row."""
    kept: list[Token] = []
    has_numbers = bool(only(Number, tokens))
    for _, some in groupby(tokens, lambda token: isinstance(token, Name)):
        stretch = list(some)
        names = only(Name, stretch)
        stats = [name for name in names if not name.term.is_group]
        if names and (not has_numbers or (len(stats) == 1 and names[-1] is stats[0])):
            kept += stats
        else:
            kept += stretch
    return kept


def _with_numbers_on_one_side(stretches: Sequence[list[Token]], rules: StepRules) -> list[Entry]:
    """The stretches of names and of numbers take turns, whichever comes first."""
    found: list[Entry] = []
    sharing: list[Name] = []
    for leading, trailing in zip(stretches[::2], stretches[1::2], strict=True):
        names, numbers = only(Name, leading + trailing), only(Number, leading + trailing)
        if isinstance(leading[0], Number) and _is_one_score_for_all(numbers, names, rules):
            found += [Entry(name, list(numbers)) for name in names]
            continue
        found += _shared_out(names, numbers, rules)
        if len(names) > 1:
            sharing += names
    # Two names are side by side in a header row, but also where one has lost its numbers.
    if sharing and len({len(entry.numbers) for entry in found}) > 1:
        raise without_score(sharing[0], rules.advice)
    return found


def _shared_out(names: Sequence[Name], numbers: list[Number], rules: StepRules) -> list[Entry]:
    """Share some numbers between the names that they follow, or come before."""
    if len(names) == 1:
        return [Entry(names[0], numbers)]
    if len(numbers) < len(names):
        raise without_score(names[0], rules.advice)
    if len(numbers) % len(names):
        raise without_name(numbers[-1], rules.advice)
    rows = [list(row) for _, row in groupby(numbers, lambda number: number.source)]
    if any(len(row) % len(names) for row in rows):
        rows = [numbers]
    found = [Entry(name, []) for name in names]
    for row in rows:
        for entry, share in zip(found, _shares(row, len(names), rules), strict=True):
            entry.numbers += share
    return found


def _is_one_score_for_all(numbers: Sequence[Number], names: Sequence[Name], rules: StepRules) -> bool:
    """As in "3: Fight, Shoot" or, where scores have labels, "Great (+4) Fight, Shoot"."""
    first = numbers[0]
    if len(numbers) == 2:
        return first.is_label != numbers[1].is_label
    if len(numbers) > 2:
        return False
    leads_a_list = ":" in names[0].before and names[-1].source is first.source
    return leads_a_list or first.is_label or (first.signed and bool(rules.labels))


def _shares(row: list[Number], count: int, rules: StepRules) -> list[list[Number]]:
    """Divide a row between `count` stats. It runs "15 +2 14 +2" or else "15 14 +2 +2"."""
    each = len(row) // count
    first_signs = {number.signed for number in row[:count]}
    last_signs = {number.signed for number in row[-count:]}
    if len(first_signs) == len(last_signs) == 1 and first_signs != last_signs and not rules.signs_scores:
        return [row[index::count] for index in range(count)]
    return [row[index * each : (index + 1) * each] for index in range(count)]


def _with_numbers_on_both_sides(stretches: Sequence[list[Token]], rules: StepRules) -> list[Entry]:
    """As in "+2 STR 15 +1 DEX 13". Every name must have as many before and after it as the others."""
    if len(stretches) == 1:
        raise without_name(stretches[0][0], rules.advice)
    before, after = len(stretches[0]), len(stretches[-1])
    for between in stretches[2:-1:2]:
        if len(between) != before + after:
            raise without_name(stretches[0][0], rules.advice)
    found = []
    for index in range(1, len(stretches), 2):
        name, *others = only(Name, stretches[index])
        if others:
            raise without_score(name, rules.advice)
        found.append(Entry(name, only(Number, stretches[index - 1][-before:] + stretches[index + 1][:after])))
    return found


def in_panel_order(run: Sequence[Line], rules: StepRules) -> list[Entry]:
    """The entries for numbers that have no names. Raises `Unclear` unless every stat gets a score."""
    numbers, count = only(Number, tokens_of(run)), len(rules.stats)
    for number in numbers:
        if number.flaw:
            raise Unclear(number.source, number.flaw)
    # With no names to go by, only a sign, brackets or dots can tell a score from what is beside it.
    scores = [number for number in numbers if not _looks_like_an_extra(number, rules)]
    if len(numbers) != count and (len(scores) != count or len(numbers) % count):
        order = listed([stat.name for stat in rules.stats])
        raise Unclear(
            WHOLE_TEXT,
            f"That is {len(numbers)} of the {count} scores. Give one each for {order}, "
            f"or name the ones that you mean: {rules.example}.",
        )
    names = [Name(stat.name, run[0].source, terms=(stat,)) for stat in rules.stats]
    found = _shared_out(names, numbers, rules)
    for entry in found:
        entry.name.source = entry.numbers[0].source
        entry.columns = run[0].columns
    return found


def _looks_like_an_extra(number: Number, rules: StepRules) -> bool:
    return number.bracketed or isinstance(number, Dots) or (number.signed and not rules.signs_scores)
