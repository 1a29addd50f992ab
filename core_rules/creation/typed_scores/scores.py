"""Telling a stat's score from the other numbers beside it, and checking those against it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core_rules.creation.typed_scores.step_rules import Parts, StepRules, Term
from core_rules.creation.typed_scores.tables import apply_columns
from core_rules.creation.typed_scores.tokens import (
    Dots,
    Entry,
    Number,
    Role,
    Token,
    Unclear,
    only,
    without_name,
    without_score,
)
from core_rules.text.wording import listed, quoted

_MOST_NUMBERS_BESIDE_A_NAME = 6


def prepare(entry: Entry, rules: StepRules, pairs_are_usual: bool) -> None:
    """Give an entry's numbers the roles that the layout shows. Raises `Unclear` if it cannot be read."""
    name = entry.name
    if len(name.terms) > 1:
        options = listed([term.name for term in name.terms], "or")
        raise Unclear(name.source, f"{quoted(name.text)} could be {options}. Type more of it.")
    for number in entry.numbers:
        if number.flaw:
            raise Unclear(number.source, number.flaw)
    if len(entry.numbers) > _MOST_NUMBERS_BESIDE_A_NAME:
        raise without_name(entry.numbers[1], rules.advice)
    if name.is_stat:
        _refuse_unclear_digits(entry, rules)
    apply_columns(entry, rules)
    for number in entry.numbers:
        if number.role is Role.SCORE and number.signed and not rules.signs_scores:
            number.role = None
    if rules.part_names and has_two_numbers(entry):
        _mark_second_part(entry, pairs_are_usual)
    elif rules.part_names and name.is_stat:
        _refuse_half_a_row(entry, rules, pairs_are_usual)


def has_two_numbers(entry: Entry) -> bool:
    """Whether it is like "Strength 6 3", which may stand for 6/3."""
    return [len(number.parts) for number in _written(entry)] == [1, 1]


def agrees(entry: Entry, actual: Parts) -> bool:
    """Whether the numbers beside a derived stat or a Group are what it comes to."""
    for number in _written(entry) or entry.numbers:
        if number.role is Role.SECOND_PART:
            fits = number.parts == actual[1:]
        elif len(number.parts) == 2 and len(actual) == 1:  # a tracker: what is left, and the most
            fits = number.parts[1] == max(actual[0], 0)
        else:
            fits = number.parts == actual[: len(number.parts)]
        if not fits:
            return False
    return True


def _written(entry: Entry) -> list[Number]:
    """The numbers that are not drawn as dots."""
    return [number for number in entry.numbers if not isinstance(number, Dots)]


def _refuse_unclear_digits(entry: Entry, rules: StepRules) -> None:
    stat, numbers = entry.name.term, _written(entry)
    if not numbers or any(number.is_label for number in numbers):
        return
    first = numbers[0]
    if stat.score_if_named is not None and "[" in first.before:
        reason = (
            f"[{first.text}] could be the level of {stat.name} or its cost. Give its level, or only its name."
        )
        raise Unclear(first.source, reason)
    # A bare 4 could be d4 or the fourth score, and 1 could be A or the lowest letter.
    is_in_digits = first.text != "" and first.parts[0] != 0
    if is_in_digits and any(len(label) == 1 or re.search(r"\d", label) for label in rules.labels):
        raise Unclear(first.source, f"Write {stat.name} as {listed(list(rules.labels), 'or')}.")


def _mark_second_part(entry: Entry, pairs_are_usual: bool) -> None:
    """Two numbers are a pair in a table's cells, or where other stats are written so too."""
    first, second = _written(entry)
    if second.role or second.signed or second.bracketed or first.role not in (None, Role.SCORE):
        return
    if pairs_are_usual or second.cell > first.cell:
        second.role = Role.SECOND_PART


def _refuse_half_a_row(entry: Entry, rules: StepRules, pairs_are_usual: bool) -> None:
    """In a table of pairs, a row with one number may have lost either of its two."""
    number, *others = entry.numbers
    if others or number.role or len(number.parts) > 1:
        return
    skips_a_cell = number.source is entry.name.source and number.cell > entry.name.cell + 1
    if pairs_are_usual or skips_a_cell:
        parts = listed(rules.part_names, "or")
        reason = f"{quoted(number.text)} could be the {parts} of {entry.name.term.name}. Give both."
        raise Unclear(number.source, reason)


class _Comparison(NamedTuple):
    """The numbers that go with a score, and those that do not. What cannot be checked is in neither."""

    agreeing: list[Number]
    disagreeing: list[Number]


class StatReader:
    """Works out one stat's score from every entry that names it."""

    def __init__(self, stat: Term, rules: StepRules, used: set[Token]) -> None:
        self.stat, self.rules, self.used = stat, rules, used

    def score(self, entries: Sequence[Entry]) -> Parts | None:
        """None if all that stands beside it is, say, a saving throw. Raises `Unclear`."""
        numbers = [number for entry in entries for number in entry.numbers]
        score: Parts | None = None
        for entry in entries:
            if chosen := self._score_among(entry.numbers):
                score = self._merged(score, chosen)
        if score is None:
            return self._without_a_plain_score(entries[0], numbers)
        for number in numbers:
            if number.role is Role.SECOND_PART:
                score = self._merged(score, replace(number, parts=(score[0], *number.parts)))
        for entry in entries:
            self._check(entry.numbers, score)
        return score

    def _merged(self, score: Parts | None, number: Number) -> Parts:
        """The fuller of two statements of one score, such as 6 and 6/3."""
        if score is None:
            return number.parts
        if any(old != new for old, new in zip(score, number.parts, strict=False)):
            raise Unclear(
                number.source, f"{self.stat.name} is there twice, with different numbers. Keep one."
            )
        return max(score, number.parts, key=len)

    def _score_among(self, numbers: Sequence[Number]) -> Number | None:
        """The number that the others agree with; failing that, the likeliest, for the check to refuse."""
        candidates = [number for number in numbers if self._may_be_a_score(number)]
        if not candidates:
            return self._counted_dots(only(Dots, numbers))
        candidates = [number for number in candidates if number.role is Role.SCORE] or candidates
        if len(candidates) == 1:
            return candidates[0]
        fitting = [each for each in candidates if not self._compare(numbers, each.parts).disagreeing]
        if len({each.parts for each in fitting}) > 1:
            options = listed([each.text for each in fitting], "or")
            raise Unclear(fitting[0].source, f"{self.stat.name} could be {options}. Keep only its score.")
        in_range = [each for each in candidates if not self.rules.judge.problems(self.stat, each.parts)]
        return (fitting or in_range or candidates)[0]

    def _may_be_a_score(self, number: Number) -> bool:
        if isinstance(number, Dots) or number.role not in (None, Role.SCORE):
            return False
        return self.rules.signs_scores or not number.signed

    def _counted_dots(self, drawn: Sequence[Dots]) -> Dots | None:
        if not drawn or drawn[0].role not in (None, Role.SCORE):
            return None
        dots = drawn[0]
        if len(drawn) > 1:
            raise without_name(drawn[1], self.rules.advice)
        if dots.is_bar and not self._has_a_cell_for_each_point(dots):
            raise Unclear(
                dots.source, f"That bar does not tell the score of {self.stat.name}. Add the number."
            )
        return dots

    def _has_a_cell_for_each_point(self, dots: Dots) -> bool:
        rules = self.rules
        if not dots.is_bar:
            return dots.cells == dots.parts[0] or dots.cells >= rules.highest_at_creation
        return rules.lowest >= 0 and dots.cells == rules.highest == rules.highest_at_creation

    def _without_a_plain_score(self, entry: Entry, numbers: Sequence[Number]) -> Parts | None:
        first = numbers[0]
        if all(number.role is Role.UNCHECKED and number.signed for number in numbers):
            return None
        # A game may have no scores but its modifiers, and a negative score is refused for its range.
        is_the_modifier = first.role is Role.MODIFIER and self.rules.signs_scores and not self._modifiers(0)
        if len(numbers) == 1 and (is_the_modifier or (first.role is None and first.parts[0] < 0)):
            self.used.add(first)
            return first.parts
        if first.role is None:
            reason = f"{quoted(first.text)} could be a score or a change. Type the score that you want."
            raise Unclear(first.source, reason)
        raise without_score(entry.name, self.rules.advice)

    def _modifiers(self, score: int) -> list[int]:
        return self.rules.judge.modifiers(self.stat, score)

    def _compare(self, numbers: Sequence[Number], score: Parts) -> _Comparison:
        agreeing: list[Number] = []
        disagreeing: list[Number] = []
        modifiers = self._modifiers(score[0])
        modifiers_seen = 0
        for number in numbers:
            if number.role is Role.UNCHECKED:
                continue
            if number.role is Role.SECOND_PART or self._shows(number, score):
                agreeing.append(number)
            elif len(number.parts) == 1 and number.parts[0] in modifiers and self._may_modify(number):
                agreeing.append(number)
                modifiers_seen += number.signed
            elif modifiers and modifiers_seen == len(modifiers) and number.signed and number.role is None:
                modifiers_seen += 1  # one more after all that the game works out, such as a saving throw
            else:
                disagreeing.append(number)
        return _Comparison(agreeing, disagreeing)

    def _may_modify(self, number: Number) -> bool:
        return not isinstance(number, Dots) and number.role is not Role.SCORE

    def _shows(self, number: Number, score: Parts) -> bool:
        if isinstance(number, Dots):
            return number.parts[0] == score[0] or not self._has_a_cell_for_each_point(number)
        return self._may_be_a_score(number) and number.parts == score[: len(number.parts)]

    def _check(self, numbers: Sequence[Number], score: Parts) -> None:
        agreeing, disagreeing = self._compare(numbers, score)
        self.used.update(agreeing)
        if not disagreeing:
            return
        odd, modifiers = disagreeing[0], self._modifiers(score[0])
        disagrees = f"{quoted(odd.text)} does not go with {self.stat.name} {'/'.join(map(str, score))}"
        if isinstance(odd, Dots):
            raise Unclear(odd.source, f"{disagrees}. Correct one of them.")
        if not modifiers:
            raise without_name(odd, self.rules.advice)
        style = "+d" if odd.signed else "d"
        gives = listed([format(value, style) for value in modifiers], "or")
        raise Unclear(odd.source, f"{disagrees}, which gives {gives}. Correct one of them.")
