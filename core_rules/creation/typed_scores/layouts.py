"""Pairing names with their numbers, however they are laid out."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from core_rules.creation.typed_scores.model import (
    Dots,
    Entry,
    Line,
    Name,
    Number,
    Token,
    Word,
    only,
    without_name,
    without_score,
)
from core_rules.creation.typed_scores.step_rules import StepRules
from core_rules.creation.typed_scores.words import Role


def runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines, in the groups that have to be read together. A line with unknown words is alone."""
    for has_words, some in groupby([line for line in lines if line.tokens], lambda line: line.has(Word)):
        block = list(some)
        if has_words:
            yield from ([line] for line in block)
        elif re.fullmatch("(n9)+|(9n)+", _shape(tokens_of(block))) and not _each_stands_alone(block):
            yield block  # wherever the lines happen to break
        else:
            yield from _split_at_whole_lines(block)


def tokens_of(lines: Sequence[Line]) -> list[Token]:
    """The tokens of several lines, in order."""
    return [token for line in lines for token in line.tokens]


def _shape(tokens: Sequence[Token]) -> str:
    """An n for each name and a 9 for each number."""
    return "".join("n" if isinstance(token, Name) else "9" for token in tokens)


def _each_stands_alone(block: Sequence[Line]) -> bool:
    return all(len(line.tokens) % 2 == 0 for line in block)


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
    stretches = [list(some) for _, some in groupby(tokens, lambda token: isinstance(token, Name))]
    starts_with_a_name = isinstance(tokens[0], Name)
    if len(stretches) % 2 == 0:
        found = []
        for first, second in zip(stretches[::2], stretches[1::2], strict=True):
            found += _shared_out(only(Name, first + second), only(Number, first + second), rules)
    elif starts_with_a_name:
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


def _shared_out(names: Sequence[Name], numbers: list[Number], rules: StepRules) -> list[Entry]:
    """Share some numbers between the names that they follow, or come before."""
    if len(names) == 1:
        return [Entry(names[0], numbers)]
    if _is_one_rung(numbers, rules):
        return [Entry(name, list(numbers)) for name in names]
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


def _is_one_rung(numbers: Sequence[Number], rules: StepRules) -> bool:
    """As in "Great (+4) Fight, Shoot", where several stats share one score."""
    if not rules.labels or len(numbers) > 2:
        return False
    first, last = numbers[0], numbers[-1]
    if first is last:
        return first.is_label or first.signed
    return first.is_label != last.is_label


def _shares(row: list[Number], count: int, rules: StepRules) -> list[list[Number]]:
    """Divide a row between `count` stats. It runs "15 +2 14 +2" or else "15 14 +2 +2"."""
    each = len(row) // count
    first, last = {n.signed for n in row[:count]}, {n.signed for n in row[-count:]}
    if len(first) == len(last) == 1 and first != last and not rules.signs_scores:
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


def in_panel_order(run: Sequence[Line], rules: StepRules) -> list[Entry] | None:
    """The entries for numbers that have no names, if they give every stat its score."""
    numbers, count = only(Number, tokens_of(run)), len(rules.stats)
    if len(numbers) == 1 and not rules.part_names and not numbers[0].flaw:  # 7/6/6/5/5/4
        whole = numbers[0]
        if len(whole.parts) > 1:
            numbers = [
                Number(str(part), whole.source, parts=(part,), split_from=whole) for part in whole.parts
            ]
    # With no names to go by, only a sign, brackets or dots can tell a score from what is beside it.
    scores = [number for number in numbers if not _looks_like_an_extra(number, rules)]
    if len(numbers) != count and (len(scores) != count or len(numbers) % count):
        return None
    names = [Name(stat.name, run[0].source, terms=(stat,)) for stat in rules.stats]
    found = _shared_out(names, numbers, rules)
    for entry in found:
        entry.name.source = entry.numbers[0].source
        entry.columns = run[0].columns
    return found


def _looks_like_an_extra(number: Number, rules: StepRules) -> bool:
    return number.bracketed or isinstance(number, Dots) or (number.signed and not rules.signs_scores)
