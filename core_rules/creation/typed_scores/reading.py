"""From typed text to scores, or to every reason why not."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from core_rules.creation.typed_scores import asides, layouts, values
from core_rules.creation.typed_scores.checking import Claims, checked_scores
from core_rules.creation.typed_scores.doubts import Doubts
from core_rules.creation.typed_scores.misspellings import Misspellings
from core_rules.creation.typed_scores.model import (
    WHOLE_TEXT,
    Dots,
    Entry,
    Findings,
    Line,
    Number,
    Unclear,
    Word,
    only,
)
from core_rules.creation.typed_scores.report import passed_over, refusal
from core_rules.creation.typed_scores.step_rules import Given, Kind, Parts, StepRules, Term
from core_rules.creation.typed_scores.survey import Survey, survey
from core_rules.creation.typed_scores.tidying import tidied
from core_rules.creation.typed_scores.tokens import read_lines
from core_rules.creation.typed_scores.vocabulary import Vocabulary
from core_rules.text.wording import listed, quoted


@dataclass(frozen=True)
class Reading:
    given: Given
    passed_over: tuple[str, ...]


def read_scores(rules: StepRules, typed: str) -> Reading:
    """The scores that the text gives this step's stats. Raises `Refusal` if anything is in doubt."""
    return _Reader(rules, typed).read()


class _Reader:
    def __init__(self, rules: StepRules, typed: str) -> None:
        self.rules, self.typed = rules, typed
        self.vocabulary = Vocabulary(rules)
        self.typed_lines = read_lines(typed, rules, self.vocabulary)
        self.lines = tidied(self.typed_lines, rules)
        self.findings = Findings()

    def read(self) -> Reading:
        found = survey(self.lines, self.rules)
        if not any(entry.name.is_stat for entry in found.entries) and found.nameless:
            self._take_in_panel_order(found)
        entries = self._prepared(found.entries)
        shown = self._scores(entries)
        doubts = Doubts(self.lines, found, Misspellings(self.rules, self.vocabulary, shown))
        self.findings.problems += doubts.problems(shown)
        claims = Claims(shown, entries, self.typed, is_a_copy=self._is_a_copy())
        given = checked_scores(claims, self.rules, self.findings)
        if not shown and not self.findings.problems:
            self.findings.problems += doubts.why_nothing_was_set()
        if self.findings.problems:
            raise refusal(self.findings.problems, name_lines=len(self.typed_lines) > 1)
        return Reading(given, passed_over(self.typed_lines, self.findings.used))

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except Unclear as error:
            self.findings.problems.append(error.problem)

    def _is_a_copy(self) -> bool:
        """Whether the text is a sheet or stat block, rather than scores typed for this step."""
        return any(line.has(Word) for line in self.lines)

    def _take_in_panel_order(self, found: Survey) -> None:
        rules, run = self.rules, found.nameless[-1]
        if any(asides.stats_at_stake(layouts.tokens_of(doubt.run)) for doubt in found.doubts):
            return
        index = self.lines.index(run[0])
        above = [line for line in self.lines[:index] if line.tokens][-1:]
        if above and self._may_name_the_numbers(above[0]):
            reason = f"It is not clear which stats these numbers are for. {rules.advice}"
            self.findings.problems.append((run[0].source, reason))
            return
        if len(found.nameless) > 1:
            return
        with self._noting_problems():
            entries = layouts.in_panel_order(run, rules)
            if entries is None:
                raise self._wrong_count(only(Number, layouts.tokens_of(run)))
            found.entries += entries

    def _may_name_the_numbers(self, line: Line) -> bool:
        """Whether the line may be a header row of unknown names, or the title of another step."""
        if len(line.tokens) == 1 and any(word.names_a_step for word in only(Word, line.tokens)):
            return True
        text = " ".join(token.text for token in line.tokens)
        is_a_title = re.search(r":[\s*_]*$", line.source.text) or line.has(Number)
        return len(text.split()) == len(self.rules.stats) > 2 and not is_a_title

    def _wrong_count(self, numbers: Sequence[Number]) -> Unclear:
        rules, count = self.rules, len(numbers)
        for number in numbers:
            if number.flaw:
                return Unclear(number, number.flaw)
        if count == 1 and not rules.part_names:
            count = len(numbers[0].parts)
        order = listed([stat.name for stat in rules.stats])
        return Unclear(
            Word("", WHOLE_TEXT),
            f"That is {count} of the {len(rules.stats)} scores. Give one each for {order}, "
            f"or name the ones that you mean: {rules.example}.",
        )

    def _prepared(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries of this step's stats and of computed ones, less those that cannot be read."""
        prepared = []
        pairs = [entry for entry in entries if len(entry.numbers) - len(only(Dots, entry.numbers)) == 2]
        for entry in entries:
            name = entry.name
            if name.term.kind is Kind.ELSEWHERE:
                continue
            with self._noting_problems():
                if len(name.terms) > 1:
                    options = listed([term.name for term in name.terms], "or")
                    raise Unclear(name, f"{quoted(name.text)} could be {options}. Type more of it.")
                values.prepare(entry, self.rules, pairs_are_usual=len(pairs) > 1)
                prepared.append(entry)
        return prepared

    def _scores(self, entries: Sequence[Entry]) -> dict[Term, Parts]:
        by_stat: dict[Term, list[Entry]] = {}
        for entry in entries:
            if entry.name.is_stat:
                by_stat.setdefault(entry.name.term, []).append(entry)
        scores = {}
        for stat, its_entries in by_stat.items():
            with self._noting_problems():
                if score := values.StatReader(stat, self.rules, self.findings.used).score(its_entries):
                    scores[stat] = score
        for entry in entries:
            if self.findings.used.intersection(entry.numbers):
                self.findings.used.add(entry.name)
        return scores
