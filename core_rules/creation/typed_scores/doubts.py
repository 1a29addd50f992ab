"""Deciding whether the lines that could not be read may be passed over."""

from collections.abc import Sequence
from itertools import pairwise

from core_rules.creation.typed_scores import asides
from core_rules.creation.typed_scores.layouts import tokens_of
from core_rules.creation.typed_scores.misspellings import Misspellings
from core_rules.creation.typed_scores.model import (
    WHOLE_TEXT,
    Line,
    Name,
    Number,
    Problem,
    Word,
    only,
    without_name,
)
from core_rules.creation.typed_scores.report import MOST_PROBLEMS
from core_rules.creation.typed_scores.step_rules import Given, Kind
from core_rules.creation.typed_scores.survey import Doubt, Survey
from core_rules.text.wording import listed

_NO_LINE = Line(WHOLE_TEXT, [])


class Doubts:
    """The lines that a survey set aside."""

    def __init__(self, lines: Sequence[Line], found: Survey, misspellings: Misspellings) -> None:
        self.lines = [line for line in lines if line.tokens]
        self.found, self.misspellings, self.rules = found, misspellings, misspellings.rules

    def problems(self, shown: Given) -> list[Problem]:
        """Refuse each line where passing over it could lose a score."""
        problems: list[Problem] = []
        padded = [_NO_LINE, *self.lines, _NO_LINE]
        for above, line, below in zip(padded, padded[1:], padded[2:], strict=False):
            if line.has(Word) and len(problems) < MOST_PROBLEMS:
                problems += self._refusals(self.misspellings.among(above, line, below))
        refused, named = {source for source, _ in problems}, self.found.stats
        for doubt in self.found.doubts:
            if len(problems) >= MOST_PROBLEMS or doubt.run[0].source in refused:
                continue
            tokens = tokens_of(doubt.run)
            stats = asides.stats_at_stake(tokens)
            is_an_unread_table = stats and len(doubt.run) > 1 and only(Number, tokens)
            if not stats <= named or is_an_unread_table or asides.contradicts(tokens, shown):
                problems += self._what_is_wrong(doubt)
        return problems

    def why_nothing_was_set(self) -> list[Problem]:
        """For a text with no score of this step. None if it holds only computed stats, which are right."""
        kinds = {entry.name.term.kind for entry in self.found.entries}
        if kinds == {Kind.COMPUTED} and not self.found.doubts:
            return []
        for name in only(Name, tokens_of(self.lines)):
            if name.term.kind is Kind.ELSEWHERE:
                return [
                    (name.source, f"{name.term.name} is set in the {name.term.step_name} step, not here.")
                ]
        for line in self.lines:
            if words := self.misspellings.with_a_number(line):
                return self._refusals(words)
        if self.found.nameless:
            return [without_name(self.found.nameless[0][0].tokens[0], self.rules.advice).problem]
        return [(WHOLE_TEXT, f"There are no scores in that. {self.rules.advice}")]

    def _refusals(self, words: Sequence[Word]) -> list[Problem]:
        return [self.misspellings.refusal(word).problem for word in words[:MOST_PROBLEMS]]

    def _what_is_wrong(self, doubt: Doubt) -> list[Problem]:
        if doubt.error:
            return [doubt.error.problem]
        line = doubt.run[0]
        if asides.is_prose(line.tokens):
            stats = listed(sorted(stat.name for stat in asides.stats_at_stake(line.tokens)))
            return [(line.source, f"It is not clear what this says of {stats}. {self.rules.advice}")]
        problems = self._refusals(self.misspellings.with_a_number(line) or only(Word, line.tokens))
        # The other scores on the line are judged too, so that one more try can mend it all.
        for name, number in pairwise(line.tokens):
            if isinstance(name, Name) and name.is_stat and isinstance(number, Number) and not number.flaw:
                for reason in self.rules.judge.problems(name.term, number.parts):
                    problems.append((line.source, reason))
        return problems
