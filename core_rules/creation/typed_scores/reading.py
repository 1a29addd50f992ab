"""From typed text to scores, or to every reason why not."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby, islice

from core_rules.creation.typed_scores import pairing, scores, tables
from core_rules.creation.typed_scores.scanning import PLAY_MARK, scan
from core_rules.creation.typed_scores.step_rules import Given, Kind, Parts, StepRules, Term
from core_rules.creation.typed_scores.tokens import (
    WHOLE_TEXT,
    Entry,
    Line,
    Name,
    Number,
    Role,
    Source,
    Token,
    Unclear,
    Word,
    only,
    tokens_of,
    without_name,
)
from core_rules.creation.typed_scores.unknown_words import (
    Doubt,
    Leftovers,
    stats_at_stake,
    without_remarks,
    words_with_a_number,
)
from core_rules.creation.typed_scores.vocabulary import Vocabulary, bare
from core_rules.errors import Refusal
from core_rules.text.wording import quoted

_MOST_PROBLEMS = 20
_MARKDOWN = re.compile(r"\\(.)|\*\*|`|^\s*(?:-#|#{1,6}|>) ")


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
        self.scanned = scan(typed, rules, self.vocabulary)
        self.lines = pairing.joined_up(tables.with_roles(self.scanned.lines, rules))
        self.entries: list[Entry] = []
        self.doubts: list[Doubt] = []
        self.nameless: list[list[Line]] = []
        self.problems: list[Unclear] = []
        self.used: set[Token] = set()

    def read(self) -> Reading:
        self._pair_plain_lines()
        self._pair_lines_with_remarks()
        if self.nameless and not any(entry.name.is_stat for entry in self.entries):
            with self._noting_problems():
                self._pair_in_panel_order()
        entries = self._readable_entries()
        given = self._scores(entries)

        leftovers = Leftovers(self.rules, self.vocabulary, given)
        lost = leftovers.problems(self.lines, self.doubts, self._stats_named())
        self.problems += islice(lost, _MOST_PROBLEMS)
        if given:
            self._check_for_additions()
        for stat, reasons in self.rules.judge.problems_together(given).items():
            self.problems += [Unclear(self._source_of(stat), reason) for reason in reasons]
        if not self.problems:
            self._check_computed(entries, given)
        if not given and not self.problems:
            self.problems += self._why_nothing_was_set(leftovers)

        if self.problems:
            raise refusal_for(self.problems, name_lines=len(self.scanned.lines) > 1)
        return Reading(given, _passed_over(self.scanned.lines, self.used))

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except Unclear as error:
            self.problems.append(error)

    def _pair_plain_lines(self) -> None:
        for run in pairing.runs(self.lines):
            if not any(line.has(Name) for line in run):
                self.nameless.append(run)
                continue
            try:
                self.entries += pairing.entries(run, self.rules)
            except Unclear as error:
                self.doubts.append(Doubt(run, error))

    def _pair_lines_with_remarks(self) -> None:
        """A line with unknown words is read only for a stat that no plain line gives a score."""
        settled = self._stats_named()
        for line in self.lines:
            if not line.has(Word):
                continue
            shorter = None
            if stats_at_stake(line.tokens) - settled:
                shorter = without_remarks(line, self.rules)
            if shorter is None:
                self.doubts.append(Doubt([line]))
                continue
            try:
                self.entries += pairing.entries([shorter], self.rules)
            except Unclear as error:
                self.doubts.append(Doubt([line], error))
        self.entries.sort(key=lambda entry: entry.name.source.number)

    def _pair_in_panel_order(self) -> None:
        if any(stats_at_stake(tokens_of(doubt.run)) for doubt in self.doubts):
            return
        run = self.nameless[-1]
        above = [line for line in self.lines[: self.lines.index(run[0])] if line.tokens]
        if len(self.nameless) > 1 or (above and self._may_name_the_numbers(above[-1])):
            reason = f"It is not clear which stats these numbers are for. {self.rules.advice}"
            raise Unclear(run[0].source, reason)
        self.entries += pairing.in_panel_order(run, self.rules)

    def _may_name_the_numbers(self, line: Line) -> bool:
        """Whether the line may be the title of another step, or a header row of unknown names."""
        if len(line.tokens) == 1 and any(word.names_a_step for word in only(Word, line.tokens)):
            return True
        if line.has(Number) or bare(line.source.text).endswith(":"):
            return False
        word_count = sum(len(token.text.split()) for token in line.tokens)
        return word_count == len(self.rules.stats) > 2

    def _stats_named(self) -> set[Term]:
        """The stats that have a number that may be their score."""
        stats = set()
        for entry in self.entries:
            if entry.name.is_stat and any(number.role in (None, Role.SCORE) for number in entry.numbers):
                stats.add(entry.name.term)
        return stats

    def _source_of(self, stat: Term) -> Source:
        return next(entry.name.source for entry in self.entries if entry.name.term is stat)

    def _readable_entries(self) -> list[Entry]:
        """The entries of this step's stats and of computed ones, less those that are refused."""
        readable = []
        pairs_are_usual = sum(map(scores.has_two_numbers, self.entries)) > 1
        for entry in self.entries:
            if entry.name.term.kind is not Kind.ELSEWHERE:
                with self._noting_problems():
                    scores.prepare(entry, self.rules, pairs_are_usual)
                    readable.append(entry)
        return readable

    def _scores(self, entries: Sequence[Entry]) -> dict[Term, Parts]:
        by_stat: dict[Term, list[Entry]] = {}
        for entry in entries:
            if entry.name.is_stat:
                by_stat.setdefault(entry.name.term, []).append(entry)
        found = {}
        for stat, its_entries in by_stat.items():
            with self._noting_problems():
                if score := scores.StatReader(stat, self.rules, self.used).score(its_entries):
                    found[stat] = score
        for entry in entries:
            if self.used.intersection(entry.numbers):
                self.used.add(entry.name)
        return found

    def _check_for_additions(self) -> None:
        """A stat block that names an option shows scores that may already count what it adds."""
        if not self.scanned.is_a_copy:
            return
        text = bare(self.typed)
        for name in self.rules.later_additions:
            if bare(name) in text and re.search(rf"(?<!\w){re.escape(bare(name))}(?!\w)", text):
                reason = (
                    f"These scores may or may not include what {name} adds. "
                    "Type only the scores, as they are before anything is added."
                )
                self.problems.append(Unclear(WHOLE_TEXT, reason))
                return

    def _check_computed(self, entries: Sequence[Entry], given: Given) -> None:
        """A derived stat must agree with the scores, unless it rests on more than the text shows."""
        claims = [entry for entry in entries if entry.name.term.kind is Kind.COMPUTED]
        if not claims:
            return
        judge = self.rules.judge
        actual = judge.computed(given, [claim.name.term for claim in claims])
        given_ids = {stat.id for stat in given}
        has_been_played = PLAY_MARK.search(self.typed) is not None
        for claim in claims:
            term = claim.name.term
            rests_on_more = has_been_played or not term.inputs <= given_ids
            if scores.agrees(claim, actual[term]):
                self.used.update([claim.name, *claim.numbers])
            elif not (given and self.scanned.is_a_copy and rests_on_more):
                comes_to = "/".join(map(str, actual[term]))
                self.problems.append(Unclear(claim.name.source, judge.cannot_be_typed(term, comes_to)))

    def _why_nothing_was_set(self, leftovers: Leftovers) -> list[Unclear]:
        """There is no reason if the text holds only computed stats, which are right."""
        if {entry.name.term.kind for entry in self.entries} == {Kind.COMPUTED} and not self.doubts:
            return []
        for name in only(Name, tokens_of(self.lines)):
            term = name.term
            if term.kind is Kind.ELSEWHERE:
                return [Unclear(name.source, f"{term.name} is set in the {term.step_name} step, not here.")]
        for line in self.lines:
            if words := words_with_a_number(line):
                return [leftovers.not_a_stat(word) for word in words[:_MOST_PROBLEMS]]
        if self.nameless:
            return [without_name(self.nameless[0][0].tokens[0], self.rules.advice)]
        return [Unclear(WHOLE_TEXT, f"There are no scores in that. {self.rules.advice}")]


def refusal_for(problems: Sequence[Unclear], name_lines: bool) -> Refusal:
    """The first problems from the top, each with its line where there are several to tell apart."""
    distinct = dict.fromkeys((problem.source, problem.reason) for problem in problems)
    reasons = []
    for source, reason in sorted(distinct, key=lambda problem: problem[0].number):
        if name_lines and source is not WHOLE_TEXT:
            reasons.append(f"Line {source.number}, {quoted(as_read(source.text))}: {reason}")
        else:
            reasons.append(reason)
    return Refusal(*reasons[:_MOST_PROBLEMS])


def _passed_over(lines: Sequence[Line], used: set[Token]) -> tuple[str, ...]:
    """Each line of which nothing was read, and the unread parts of the others."""
    read_sources = {token.source for token in used}
    texts = []
    for line in lines:
        if line.source not in read_sources:
            texts.append(as_read(line.source.text))
        elif parts := _unread_parts(line.tokens, used):
            texts.append(f"{', '.join(parts)} in line {line.source.number}")
    return tuple(quoted(text)[1:-1] for text in texts)


def _unread_parts(tokens: Sequence[Token], used: set[Token]) -> list[str]:
    parts = []
    for was_read, some in groupby(tokens, lambda token: token in used):
        stretch = list(some)
        if not was_read and any(isinstance(token, Word | Number) for token in stretch):
            parts.append(" ".join(token.text for token in stretch))
    return parts


def as_read(text: str) -> str:
    """A line without its Markdown."""
    return _MARKDOWN.sub(lambda found: found[1] or "", text)
