"""Lines that are more than names and numbers: a title, a remark, prose, a misspelt stat."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core_rules.creation.typed_scores.step_rules import Given, StepRules, Term
from core_rules.creation.typed_scores.tokens import (
    WHOLE_TEXT,
    Dots,
    Line,
    Name,
    Number,
    Token,
    Unclear,
    Word,
    only,
    token_at,
    tokens_of,
)
from core_rules.creation.typed_scores.vocabulary import HEDGES, OTHER_FACTS, Vocabulary
from core_rules.text.names import near_misses, suggestion
from core_rules.text.wording import listed, quoted

# How alike, out of 100, a word and a stat's name are when the one may be, or surely is, meant for the other.
_MAYBE_MISSPELT, _SURELY_MISSPELT = 70, 85
_FEWEST_WORDS_OF_PROSE = 3
_NO_LINE = Line(WHOLE_TEXT, [])


@dataclass
class Doubt:
    """Lines that could not be read. They do no harm if other lines settle their stats."""

    run: list[Line]
    error: Unclear | None = None
    """None where the trouble is an unknown word."""


def stats_at_stake(tokens: Sequence[Token]) -> set[Term]:
    """The stats that these tokens may be trying to set, as against those that they only mention."""
    names = only(Name, tokens)
    if len(names) <= len(only(Word, tokens)):
        names = only(Name, [*tokens[:1], *_beside_a_number(tokens)])
    return {name.term for name in names if name.is_stat}


def without_remarks(line: Line, rules: StepRules) -> Line | None:
    """The line less its unknown words, or None if one of them could change what it means.

    "Tamsin: STR 15 (rolled), DEX 14, AC 16" has one of each thing that can go: a title, a remark, and a
    fact with a number of its own.
    """
    kept: list[Token] = []
    in_a_fact = False
    for index, token in enumerate(line.tokens):
        if isinstance(token, Word):
            in_a_fact = _is_a_fact(line.tokens, index)
            if not (in_a_fact or _is_a_remark(line.tokens, index) or _is_a_title(line.tokens, index, rules)):
                return None
        elif isinstance(token, Name) or not in_a_fact:
            in_a_fact = False
            kept.append(token)
    return replace(line, tokens=kept)


def _is_a_fact(tokens: Sequence[Token], index: int) -> bool:
    word, previous = tokens[index], token_at(tokens, index - 1)
    if word.text not in OTHER_FACTS or word.bracketed or isinstance(previous, Name):
        return False
    return isinstance(token_at(tokens, index + 1), Number)


def _is_a_remark(tokens: Sequence[Token], index: int) -> bool:
    word, following = tokens[index], token_at(tokens, index + 1)
    if HEDGES.intersection(word.text.split()) or not word.set_apart or not only(Name, tokens[:index]):
        return False
    if word.bracketed:
        return following is None or not following.bracketed
    return following is None and isinstance(tokens[index - 1], Number)


def _is_a_title(tokens: Sequence[Token], index: int, rules: StepRules) -> bool:
    """A title leads a list. Before one stat, as in "Chain mail: Str 13", it may be a requirement."""
    following = token_at(tokens, index + 1)
    if following is None or isinstance(following, Number) or only(Name, tokens[:index]):
        return False
    if HEDGES.intersection(tokens[index].text.split()):
        return False
    count = len(only(Name, tokens))
    return count >= len(rules.stats) or (count > 1 and following.set_apart and not following.bracketed)


class Leftovers:
    """Judges what was not read, knowing the scores that the rest of the text gives."""

    def __init__(self, rules: StepRules, vocabulary: Vocabulary, given: Given) -> None:
        self.rules, self.vocabulary, self.given = rules, vocabulary, given

    def problems(
        self, lines: Sequence[Line], doubts: Sequence[Doubt], named: Collection[Term]
    ) -> Iterator[Unclear]:
        """Refuse each line where passing over it could lose a score. `named` stats have a line already."""
        refused = set()
        padded = [_NO_LINE, *(line for line in lines if line.tokens), _NO_LINE]
        for above, line, below in zip(padded, padded[1:], padded[2:], strict=False):
            for word in self._meant_for_stats(above, line, below):
                refused.add(line.source)
                yield self.not_a_stat(word)
        for doubt in doubts:
            if doubt.run[0].source not in refused and self._may_lose_a_score(doubt, named):
                yield from self._what_is_wrong(doubt)

    def not_a_stat(self, word: Word) -> Unclear:
        """The error for a word that is no stat, with the likeliest one."""
        if stat := self._misspelt(word):
            hint = f"Did you mean {stat.name}?"
        elif labels := near_misses(word.text, self.rules.labels, _MAYBE_MISSPELT):
            hint = f"Did you mean {labels[0]}?"
        else:
            hint = suggestion(word.text, [stat.name for stat in self.rules.stats])
        return Unclear(word.source, f"{quoted(word.text)} is not one of the {self.rules.step_name}. {hint}")

    def _meant_for_stats(self, above: Line, line: Line, below: Line) -> Iterator[Word]:
        words = only(Word, line.tokens)
        is_a_row = len(words) == 1 and not line.has(Name)
        scored = words_with_a_number(line)
        if not line.has(Number) and (self.rules.is_a_list or above.is_only_numbers or below.is_only_numbers):
            scored = words
        numbers = only(Number, line.tokens)
        if not numbers and above.is_only_numbers and below.is_only_numbers:
            numbers = only(Number, below.tokens)
        for word in scored:
            if word.text in OTHER_FACTS or word.names_a_step:
                continue
            if self._misspelt(word) or (is_a_row and self._may_be_a_missing_stat(word, numbers)):
                yield word

    def _misspelt(self, word: Word) -> Term | None:
        if len(self.given) < len(self.rules.stats):
            stat = self.vocabulary.misspelt_stat(word.text, _MAYBE_MISSPELT)
            stat = stat or self.vocabulary.misspelt_abbreviation(word.text)
            if stat and stat not in self.given:
                return stat
        return self.vocabulary.misspelt_stat(word.text, _SURELY_MISSPELT)

    def _may_be_a_missing_stat(self, word: Word, numbers: Sequence[Number]) -> bool:
        """Such as "Agility 14" in a text that gives Dexterity no score."""
        rules = self.rules
        if len(self.given) == len(rules.stats) or " " in word.text:
            return False
        for number in numbers:
            if (rules.signs_scores or not number.signed) and rules.lowest <= number.parts[0] <= rules.highest:
                return True
        return False

    def _may_lose_a_score(self, doubt: Doubt, named: Collection[Term]) -> bool:
        tokens = tokens_of(doubt.run)
        if not _is_prose(tokens) and _contradicts(tokens, self.given):
            return True
        stats = stats_at_stake(tokens)
        is_an_unread_table = len(doubt.run) > 1 and bool(only(Number, tokens))
        return any(is_an_unread_table or stat not in named for stat in stats)

    def _what_is_wrong(self, doubt: Doubt) -> Iterator[Unclear]:
        line = doubt.run[0]
        if doubt.error:
            yield doubt.error
        elif _is_prose(line.tokens):
            stats = listed(sorted(stat.name for stat in stats_at_stake(line.tokens)))
            yield Unclear(line.source, f"It is not clear what this says of {stats}. {self.rules.advice}")
        else:
            yield from map(self.not_a_stat, words_with_a_number(line) or only(Word, line.tokens))
            yield from self._other_mistakes(line)

    def _other_mistakes(self, line: Line) -> Iterator[Unclear]:
        """The scores on a refused line are judged too, so that one more try can mend it all."""
        for name, number in pairwise(line.tokens):
            if isinstance(name, Name) and name.is_stat and isinstance(number, Number) and not number.flaw:
                for reason in self.rules.judge.problems(name.term, number.parts):
                    yield Unclear(line.source, reason)


def words_with_a_number(line: Line) -> list[Word]:
    """The unknown words of a line that stand beside a number."""
    return only(Word, _beside_a_number(line.tokens))


def _beside_a_number(tokens: Sequence[Token]) -> Iterator[Token]:
    for index, token in enumerate(tokens):
        if isinstance(token_at(tokens, index - 1), Number) or isinstance(token_at(tokens, index + 1), Number):
            yield token


def _is_prose(tokens: Sequence[Token]) -> bool:
    """Whether the tokens read as a sentence, more than as a list of scores."""
    phrases = [word.text.split() for word in only(Word, tokens)]
    if not phrases or phrases[0][0] in HEDGES:
        return False
    if tokens[-1].source.text.rstrip().endswith("."):
        return sum(map(len, phrases)) > 1
    return max(map(len, phrases)) >= _FEWEST_WORDS_OF_PROSE


def _contradicts(tokens: Sequence[Token], given: Given) -> bool:
    """Whether a line such as "Strength 5 → 6" or "Strength 9 (raging)" gives another score."""
    for index, name in enumerate(tokens):
        is_qualified = isinstance(token_at(tokens, index - 1), Word)  # "passive Perception 12"
        if not isinstance(name, Name) or name.term not in given or is_qualified:
            continue
        claimed, next_one = token_at(tokens, index + 1), token_at(tokens, index + 2)
        if isinstance(claimed, Number) and isinstance(next_one, Number) and next_one.follows_an_arrow:
            claimed = next_one
        if not isinstance(claimed, Number) or isinstance(claimed, Dots):
            continue
        is_a_score = claimed.role is None and not claimed.text.startswith("+")
        if is_a_score and claimed.parts != given[name.term][: len(claimed.parts)]:
            return True
    return False
