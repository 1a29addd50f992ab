"""Finding the unknown words that were meant for stats."""

from itertools import pairwise

from core_rules.creation.typed_scores.model import Line, Name, Number, Unclear, Word, only
from core_rules.creation.typed_scores.step_rules import Given, StepRules, Term
from core_rules.creation.typed_scores.vocabulary import Vocabulary
from core_rules.creation.typed_scores.words import OTHER_FACTS
from core_rules.text.names import near_misses, suggestion
from core_rules.text.wording import quoted

# How alike, out of 100, a word and a stat's name are when the one may be, or surely is, meant for the other.
_MAYBE_MISSPELT, _SURELY_MISSPELT = 70, 85


class Misspellings:
    """Judges unknown words, knowing which stats the rest of the text has given a score."""

    def __init__(self, rules: StepRules, vocabulary: Vocabulary, given: Given) -> None:
        self.rules, self.vocabulary, self.given = rules, vocabulary, given
        self.is_a_list = any(stat.score_if_named is not None for stat in rules.stats)

    def among(self, above: Line, line: Line, below: Line) -> list[Word]:
        """The words of a line that have a score beside them and look like a stat."""
        scored = self.with_a_number(line)
        may_stand_alone = any(each.is_only_numbers for each in (above, below)) or self.is_a_list
        if may_stand_alone and not line.has(Number):
            scored = only(Word, line.tokens)
        if self._is_listed_as_a_stat(above, line, below):
            return scored
        return [word for word in scored if self._meant(word)]

    def with_a_number(self, line: Line) -> list[Word]:
        """The unknown words of a line that stand beside a number."""
        words: list[Word] = []
        for pair in pairwise(line.tokens):
            if only(Number, pair):
                words += only(Word, pair)
        return list(dict.fromkeys(words))

    def refusal(self, word: Word) -> Unclear:
        """The error for a word that is no stat, with the likeliest one."""
        if stat := self._meant(word):
            hint = f"Did you mean {stat.name}?"
        elif labels := near_misses(word.text, self.rules.labels, _MAYBE_MISSPELT):
            hint = f"Did you mean {labels[0]}?"
        else:
            hint = suggestion(word.text, [stat.name for stat in self.rules.stats])
        return Unclear(word, f"{quoted(word.text)} is not one of the {self.rules.step_name}. {hint}")

    def _meant(self, word: Word) -> Term | None:
        if word.text in OTHER_FACTS or word.names_a_step:
            return None
        if len(self.given) < len(self.rules.stats):
            stat = self.vocabulary.misspelt_stat(word.text, _MAYBE_MISSPELT)
            stat = stat or self.vocabulary.misspelt_abbreviation(word.text)
            if stat and stat not in self.given:
                return stat
        return self.vocabulary.misspelt_stat(word.text, _SURELY_MISSPELT)

    def _is_listed_as_a_stat(self, above: Line, line: Line, below: Line) -> bool:
        """Whether it is like "Luck 3" next to "Strength 5", while some stat is left without a score."""
        words = only(Word, line.tokens)
        if len(self.given) == len(self.rules.stats) or len(words) != 1 or line.has(Name):
            return False
        if words[0].text in OTHER_FACTS or words[0].names_a_step or " " in words[0].text:
            return False
        if not line.has(Number):
            return above.is_only_numbers and below.is_only_numbers and self._has_a_score(below)
        return self._has_a_score(line) and (_is_written_like(line, above) or _is_written_like(line, below))

    def _has_a_score(self, line: Line) -> bool:
        for number in only(Number, line.tokens):
            could_be_one = self.rules.signs_scores or not number.signed
            if could_be_one and self.rules.lowest <= number.parts[0] <= self.rules.highest:
                return True
        return False


def _is_written_like(line: Line, other: Line) -> bool:
    """Whether the other line has one of this step's stats, and its numbers in the same places."""
    if len(line.tokens) != len(other.tokens) or not any(name.is_stat for name in only(Name, other.tokens)):
        return False
    pairs = zip(line.tokens, other.tokens, strict=True)
    return all(isinstance(mine, Number) == isinstance(theirs, Number) for mine, theirs in pairs)
