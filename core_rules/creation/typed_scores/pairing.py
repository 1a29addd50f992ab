"""Giving each name the numbers that belong to it."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from core_rules.creation.typed_scores.tokens import UNKNOWN, UNPUNCTUATED, Line, Token, only, shape
from core_rules.creation.typed_scores.vocabulary import Kind, Vocabulary
from core_rules.text.phrases import listed, quoted


class Pair(NamedTuple):
    name: Token
    numbers: Line


class Unclear(Exception):
    """A reason to refuse the text, and the line that it is about; 0 for the whole text."""

    def __init__(self, line: int, reason: str) -> None:
        self.line, self.reason = line, reason


def alone(token: Token, vocabulary: Vocabulary) -> Unclear:
    missing = "score" if token.shape == "n" else "name"
    return Unclear(token.line, f"{quoted(token.text)} has no {missing} beside it. {vocabulary.advice}")


def is_only_numbers(line: Line) -> bool:
    return set(shape(only(UNPUNCTUATED, line))) == {"9"}


def joined_up(lines: list[Line]) -> list[Line]:
    """The lines, with those of only numbers moved up where they plainly belong, or implied by a list."""
    joined: list[Line] = []
    for line in lines:
        numbers = only("9", line)
        above = only(UNPUNCTUATED, joined[-1]) if joined and is_only_numbers(line) else []
        if len(numbers) > 1 and shape(above) == "n9" * len(numbers):  # "+2 +1" under "STR 15 DEX 13"
            joined[-1] = []
            for column in zip(above[::2], above[1::2], numbers, strict=True):
                joined[-1] += column
        elif shape(above) == "f" and not any(map(is_only_numbers, joined[-2:])):  # "16" under "AC"
            joined[-1] = above + numbers
        else:
            joined.append(line)
    if any(map(is_only_numbers, joined)):
        return joined
    return [_with_implied_scores(line) for line in joined]


def _with_implied_scores(line: Line) -> Line:
    if shape(only(UNPUNCTUATED, line)).startswith("9"):
        return line
    result, shapes = [], shape(line)
    for index, token in enumerate(line):
        result.append(token)
        if token.shape == "n" and (score := token.terms[0].score_if_named) is not None:
            may_go_on = token.is_shortened and shapes.startswith("n", index + 1)
            if not may_go_on and not re.match(r"[:,|()]*9", shapes[index + 1 :]):
                result.append(Token("9", line=token.line, parts=(score,)))
    return result


def runs(lines: list[Line]) -> Iterator[Line]:
    """The tokens that have to be read together, of the lines that have no unknown words."""
    run: Line = []
    for index, line in enumerate(lines):
        may_go_on = any(map(is_only_numbers, lines[max(index - 1, 0) : index + 2]))
        is_only_extras = all(number.role and number.signed for number in only("9", line))  # Saves: Str +4
        is_whole = only("n", line) and only("9", line) and (is_only_extras or not may_go_on)
        if not is_whole and not only(UNKNOWN, line):
            run += line
            continue
        yield run
        run = []
        if not only(UNKNOWN, line):
            yield line
    yield run


def pairs(run: Line, vocabulary: Vocabulary) -> list[Pair]:
    """Each name with its numbers. Raises `Unclear` unless every token finds a place."""
    stretches = [_without_extra_names(list(some)) for _, some in groupby(only("n9", run), lambda t: t.shape)]
    if len(stretches) % 2:
        return _with_numbers_on_both_sides(stretches, vocabulary)
    found: list[Pair] = []
    side_by_side: Line = []
    widths = []
    if stretches and stretches[0][0].shape == "9":
        _refuse_closer_neighbours(stretches, run, vocabulary)
    for leading, trailing in zip(stretches[::2], stretches[1::2], strict=True):
        names, numbers = only("n", leading + trailing), only("9", leading + trailing)
        if leading[0].shape == "9" and _is_one_score_for_all(numbers, names, run, vocabulary):
            found += [Pair(name, numbers) for name in names]
            continue
        found += _shared_out(names, numbers, vocabulary)
        side_by_side += names[:-1]
        widths.append(len(names))
    # Names are side by side in a header row, but also where one has lost its numbers.
    is_ragged = len(set(widths[:-1])) > 1 or widths[-1:] > widths[:1]
    if side_by_side and (is_ragged or len({len(pair.numbers) for pair in found}) > 1):
        raise alone(side_by_side[0], vocabulary)
    return found


def _refuse_closer_neighbours(stretches: list[Line], run: Line, vocabulary: Vocabulary) -> None:
    """Numbers do not come first in "15, DEX 14, CON", whose ends were cut off: DEX is closer to 14."""
    places = {token: place for place, token in enumerate(run)}
    gaps = []
    for before, after in pairwise(stretches):
        between = run[places[before[-1]] + 1 : places[after[0]]]
        gap = 2 if before[-1].line != after[0].line else int(bool(only(",|", between)))
        gaps.append(-1 if before[-1].shape == "n" and only(":", between) else gap)
    for index in range(1, len(gaps), 2):
        if gaps[index] < max(gaps[index - 1], gaps[index + 1]):
            raise alone(stretches[0][0], vocabulary)


def refuse_shifted(found: list[Pair], nameless: list[Line], vocabulary: Vocabulary) -> None:
    """A column that has lost its first name has each number above the wrong one. What is left shows it."""
    of_stats = [pair for pair in found if pair.name.is_stat]
    above = [numbers[0] for name, numbers in of_stats if numbers[-1].line < name.line]
    is_any_below = any(numbers[0].line > name.line for name, numbers in of_stats)
    if above and (nameless or is_any_below):
        reason = f"{quoted(above[0].text)} could go with the line above it or the one below."
        raise Unclear(above[0].line, f"{reason} {vocabulary.advice}")


def _without_extra_names(stretch: Line) -> Line:
    """Leaves one name of "Strength STR", and of a Group over its first stat."""
    if stretch[0].shape == "9":
        return stretch
    names = [next(same) for _, same in groupby(stretch, lambda name: name.terms)]
    if all(name.terms[0].kind is Kind.GROUP for name in names[:-1]) and names[-1].is_stat:
        return names[-1:]
    return names


def _is_one_score_for_all(numbers: Line, names: Line, run: Line, vocabulary: Vocabulary) -> bool:
    """As in "3: Fight, Shoot" or, where scores have labels, "Great (+4) Fight, Shoot"."""
    first = numbers[0]
    if len(numbers) > 1:
        return len(numbers) == 2 and first.is_label != numbers[1].is_label
    leads_a_list = run[run.index(first) + 1].shape == ":" and names[-1].line == first.line
    return leads_a_list or first.is_label or (first.signed and bool(vocabulary.labels))


def _shared_out(names: Line, numbers: Line, vocabulary: Vocabulary) -> list[Pair]:
    count = len(names)
    if len(numbers) < count:
        raise alone(names[0], vocabulary)
    if len(numbers) % count:
        raise alone(numbers[-1], vocabulary)
    rows = [list(row) for _, row in groupby(numbers, lambda number: number.line)]
    if any(len(row) % count for row in rows):
        if numbers[0].line == names[-1].line:  # "Fight, Shoot 3" over "4"
            raise alone(names[0], vocabulary)
        rows = [numbers]
    found = [Pair(name, []) for name in names]
    for row in rows:
        # A row runs "15 +2 14 +2" or else "15 14 +2 +2".
        first_signs, last_signs = ({number.signed for number in end} for end in (row[:count], row[-count:]))
        is_in_turns = not first_signs & last_signs and not vocabulary.signed
        for index, number in enumerate(row):
            found[index % count if is_in_turns else index * count // len(row)].numbers.append(number)
    return found


def _with_numbers_on_both_sides(stretches: list[Line], vocabulary: Vocabulary) -> list[Pair]:
    """As in "+2 STR 15 +1 DEX 13". Every name must have as many before and after it as the others."""
    before, after = len(stretches[0]), len(stretches[-1])
    if stretches[-1][0].shape == "n":
        raise alone(stretches[-1][0], vocabulary)
    if any(len(between) != before + after for between in stretches[2:-1:2]):
        raise alone(stretches[0][0], vocabulary)
    found = []
    for index in range(1, len(stretches), 2):
        name, *others = stretches[index]
        if others:
            raise alone(name, vocabulary)
        found.append(Pair(name, stretches[index - 1][-before:] + stretches[index + 1][:after]))
    return found


def in_order(numbers: Line, vocabulary: Vocabulary) -> list[Pair]:
    """The pairs for numbers that have no names. Raises `Unclear` unless every stat gets a score."""
    stats = vocabulary.stats
    # With no names to go by, only a sign, brackets or dots can tell a score from what is beside it.
    scores = [n for n in numbers if not (n.bracket or n.is_drawn or (n.signed and not vocabulary.signed))]
    if len(stats) not in (len(numbers), len(scores)):
        reason = (
            f"That is {len(numbers)} of the {len(stats)} scores. Give one each for "
            f"{listed([stat.name for stat in stats])}, or name the ones that you mean: {vocabulary.example}."
        )
        raise Unclear(0, next((number.flaw for number in numbers if number.flaw), reason))
    found = _shared_out([Token("n", stat.name, terms=(stat,)) for stat in stats], numbers, vocabulary)
    for name, its_numbers in found:
        name.line = its_numbers[0].line
    return found
