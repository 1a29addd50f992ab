"""From a text to scores. What cannot be read is passed over, unless that could lose a score."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from core_rules.creation.typed_scores import layout, pairing, scores
from core_rules.creation.typed_scores.pairing import Pair, Unclear, is_only_numbers
from core_rules.creation.typed_scores.tokens import (
    UNKNOWN,
    UNPUNCTUATED,
    Line,
    Role,
    Token,
    bare,
    matching,
    only,
    scan,
    shape,
)
from core_rules.creation.typed_scores.vocabulary import Kind, Parts, Term, Vocabulary
from core_rules.errors import Refusal
from core_rules.text.names import near_misses, suggestion
from core_rules.text.phrases import quoted

_MOST_PROBLEMS = 20
# How alike, out of 100, a word and a name are when the one may be, or surely is, meant for the other.
_MAYBE_MISSPELT, _SURELY_MISSPELT = 70, 85
_MARKDOWN = re.compile(r"\\(.)|\*\*|`|^\s*(?:-#|#{1,6}|>) ")


class Reading:
    """What a text says. The caller may add problems of its own before it calls `refuse_problems`."""

    def __init__(self, typed: str, vocabulary: Vocabulary) -> None:
        self.scores: dict[Term, Parts] = {}
        self.pairs: dict[Term, list[Pair]] = {}
        self.problems: list[Unclear] = []
        self.refused_scores: list[tuple[Token, Parts]] = []  # those of lines refused for another reason
        self._vocabulary, self._texts = vocabulary, typed.splitlines()
        lines = scan(typed, vocabulary)
        self._scanned = [only(UNPUNCTUATED, line) for line in lines]
        self.is_a_stat_block = any(only(UNKNOWN, line) for line in lines)
        self._stats = {bare(stat.name): stat for stat in vocabulary.stats}
        self._doubts: list[tuple[Line, Unclear | None]] = []
        self._used: set[Token] = set()

        lines = pairing.joined_up(layout.without_headings(lines))
        self._pair(lines)
        self._score()
        lines = [only(UNPUNCTUATED, line) for line in lines]
        self._refuse_words_meant_for_stats(lines)
        self._refuse_doubts()
        self._words_with_numbers = [word for line in lines for word in _words_with_numbers(line)]

    def why_no_scores(self) -> list[Unclear]:
        words = self._words_with_numbers[:_MOST_PROBLEMS]
        nothing = Unclear(0, f"There are no scores in that. {self._vocabulary.advice}")
        return [self._not_a_stat(word) for word in words] or [nothing]

    def accept(self, pair: Pair) -> None:
        """Count a pair as read."""
        self._used.update([pair.name], (n for n in pair.numbers if n.role is not Role.UNCHECKED))

    def refuse_problems(self) -> None:
        """Raise `Refusal` with the first problems from the top, each with its line if there are several."""
        reasons = []
        for problem in sorted(self.problems, key=lambda problem: problem.line):
            if problem.line and len(self._scanned) > 1:
                reasons.append(f"Line {problem.line}, {self._quote(problem.line)}: {problem.reason}")
            else:
                reasons.append(problem.reason)
        if reasons:
            raise Refusal(*list(dict.fromkeys(reasons))[:_MOST_PROBLEMS])

    def passed_over(self) -> Iterator[str]:
        """Each line of which nothing was read, and the unread parts of the others."""
        for line in self._scanned:
            if self._used.isdisjoint(line):
                yield self._quote(line[0].line)[1:-1]
                continue
            stretches = [list(some) for used, some in groupby(line, self._used.__contains__) if not used]
            if parts := [" ".join(t.text for t in each) for each in stretches if only("9wfx", each)]:
                yield quoted(f"{', '.join(parts)} in line {line[0].line}")[1:-1]

    def _not_a_stat(self, word: Token) -> Unclear:
        stat = self._misspelt(word.text)
        names = near_misses(word.text, self._vocabulary.labels, _MAYBE_MISSPELT)
        names = names or [each.name for each in self._vocabulary.stats]
        hint = f"Did you mean {stat.name}?" if stat else suggestion(word.text, names)
        return Unclear(word.line, f"{quoted(word.text)} is not one of the {self._vocabulary.title}. {hint}")

    def _quote(self, line: int) -> str:
        return quoted(_MARKDOWN.sub(lambda found: found[1] or "", self._texts[line - 1]))

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except Unclear as problem:
            self.problems.append(problem)

    def _pair(self, lines: list[Line]) -> None:
        nameless = []
        for run in pairing.runs(lines):
            if only("n", run):
                self._pair_run(run)
            elif only("9", run):
                nameless.append(only("9", run))
        # A line with unknown words is read only for a stat that no plain line gives a score.
        settled = self._settled()
        for line in lines:
            if only(UNKNOWN, line) and _stats_at_stake(line) - settled:
                self._pair_run(layout.without_remarks(line, self._vocabulary))
            elif only(UNKNOWN, line):
                self._doubts.append((line, None))
        with self._noting_problems():
            pairing.refuse_shifted(self._every_pair(), nameless, self._vocabulary)
        is_named = any(term.kind is Kind.STAT for term in self.pairs)
        if nameless and not is_named and not any(_stats_at_stake(run) for run, _ in self._doubts):
            with self._noting_problems():
                first = nameless[0][0]
                above = [line for line in self._scanned if line[0].line < first.line][-1:]
                if nameless[1:] or any(map(self._may_name_the_numbers, above)):
                    advice = self._vocabulary.advice
                    raise Unclear(first.line, f"It is not clear which stats these numbers are for. {advice}")
                self._add(pairing.in_order(nameless[0], self._vocabulary))

    def _pair_run(self, run: Line) -> None:
        if only(UNKNOWN, run):
            self._doubts.append((run, None))
            return
        try:
            self._add(pairing.pairs(run, self._vocabulary))
        except Unclear as problem:
            self._doubts.append((run, problem))

    def _add(self, pairs: list[Pair]) -> None:
        for pair in pairs:
            self.pairs.setdefault(pair.name.terms[0], []).append(pair)

    def _every_pair(self) -> list[Pair]:
        return [pair for pairs in self.pairs.values() for pair in pairs]

    def _settled(self) -> set[Term]:
        """The terms that have a number that may be their score."""
        settled = set()
        for term, pairs in self.pairs.items():
            if any(number.role in (None, Role.SCORE) for pair in pairs for number in pair.numbers):
                settled.add(term)
        return settled

    def _may_name_the_numbers(self, line: Line) -> bool:
        """Whether the line may be the title of other stats, or a header row of unknown names."""
        text = " ".join(token.text for token in line)
        if text in map(bare, self._vocabulary.other_titles):
            return True
        is_a_lead = only("9", line) or bare(self._texts[line[0].line - 1]).endswith(":")
        return not is_a_lead and bool(only("wn", line)) and len(text.split()) == len(self._stats) > 2

    def _score(self) -> None:
        two_are_usual = scores.are_two_usual(self._every_pair())
        for term, pairs in self.pairs.items():
            if term.kind is Kind.ELSEWHERE:
                continue
            with self._noting_problems():
                for pair in pairs:
                    scores.give_roles(pair, self._vocabulary, two_are_usual)
                if term.kind is Kind.STAT and (score := scores.score_of(term, pairs, self._vocabulary)):
                    self.scores[term] = score
                    for pair in pairs:
                        if any(number.role is not Role.UNCHECKED for number in pair.numbers):
                            self.accept(pair)

    def _refuse_words_meant_for_stats(self, lines: list[Line]) -> None:
        """Such as "Strenght 14", or "Agility 14" in a text that gives Dexterity no score."""
        vocabulary = self._vocabulary
        other_titles = set(map(bare, vocabulary.other_titles))
        for above, line, below in zip([[], *lines], lines, [*lines[1:], []], strict=False):
            words, numbers = _words_with_numbers(line), only("9", line)
            if not numbers and (vocabulary.is_a_list or is_only_numbers(above) or is_only_numbers(below)):
                words = line
            if not numbers and is_only_numbers(above) and is_only_numbers(below):
                numbers = below
            in_range = [n for n in numbers if vocabulary.lowest <= n.parts[0] <= vocabulary.highest]
            has_a_score = any(vocabulary.signed or not number.signed for number in in_range)
            is_a_row = has_a_score and len(only("nwfx", line)) == 1 and len(self.scores) < len(self._stats)
            for word in only("w", words):
                if len(self.problems) >= _MOST_PROBLEMS or word.text in other_titles:
                    continue
                if self._misspelt(word.text) or (is_a_row and " " not in word.text):
                    self.problems.append(self._not_a_stat(word))

    def _misspelt(self, word: str) -> Term | None:
        """The stat that a word may be meant for. One that has a score needs a closer likeness."""
        alike = process.extract(word, list(self._stats), scorer=fuzz.ratio, score_cutoff=_MAYBE_MISSPELT)
        for name, likeness, _ in alike:
            if likeness >= _SURELY_MISSPELT or self._stats[name] not in self.scores:
                return self._stats[name]
        for name, stat in self._stats.items():
            is_alike = len(word) > 2 and name[:1] == word[0] and OSA.distance(word, name[: len(word)]) <= 1
            if is_alike and stat not in self.scores:
                return stat
        return None

    def _refuse_doubts(self) -> None:
        """What could not be read does no harm if other lines settle its stats, and it does not differ."""
        settled, refused = self._settled(), {problem.line for problem in self.problems}
        for run, problem in self._doubts:
            tokens, stats = only(UNPUNCTUATED, run), _stats_at_stake(run)
            is_a_table = tokens[0].line != tokens[-1].line and only("9", run)
            stated = _plainly_stated(tokens)
            differs = any(self.scores.get(name.terms[0], it)[: len(it)] != it for name, it in stated)
            if not (differs or stats - settled or (stats and is_a_table)):
                continue
            if problem:
                self.problems.append(problem)
            elif tokens[0].line not in refused:
                words = _words_with_numbers(tokens) or only(UNKNOWN, tokens)
                self.problems += map(self._not_a_stat, words[: max(_MOST_PROBLEMS - len(self.problems), 1)])
                self.refused_scores += [(name, it) for name, it in stated if name.terms[0] not in settled]


def _words_with_numbers(line: Line) -> Line:
    return matching(r"(?<=9)[wfx]|[wfx](?=9)", line)


def _stats_at_stake(run: Line) -> set[Term]:
    """The stats that some tokens may be trying to set, as against those that they only mention."""
    tokens = only(UNPUNCTUATED, run)
    if len(only("n", tokens)) <= len(only(UNKNOWN, tokens)):
        tokens = matching(r"^n|(?<=9)n|n(?=9)", tokens)
    return {name.terms[0] for name in tokens if name.is_stat}


def _plainly_stated(tokens: Line) -> list[tuple[Token, Parts]]:
    """The score in "Strength 9 (raging)", but none in "passive Perception 12"."""
    stated = []
    for found in re.finditer("(?<![wfx])n9", shape(tokens)):
        name, number = tokens[found.start() : found.end()]
        if name.is_stat and not (number.role or number.flaw or number.text.startswith("+")):
            stated.append((name, number.parts))
    return stated
