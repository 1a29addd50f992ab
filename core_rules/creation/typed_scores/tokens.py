"""Breaking typed text into lines of names, numbers, headings and unknown words."""

import re

from core_rules.creation.typed_scores.model import Dots, Heading, Line, Name, Number, Source, Token, Word
from core_rules.creation.typed_scores.numbers import DOTS, NUMBER, read_digits, read_dots
from core_rules.creation.typed_scores.step_rules import StepRules
from core_rules.creation.typed_scores.vocabulary import Label, Meaning, OtherStep, Vocabulary, bare
from core_rules.creation.typed_scores.words import FILLERS, OTHER_FACTS, Role

# How a sheet marks what was bought or adjusted in play: "▲2", "◆+1 Scale".
PLAY_MARK = re.compile(r"[▲◆][+-]?\d+(?: scale\b)?", re.IGNORECASE)

_FENCE = re.compile(r"^\s*```(?:ya?ml|json|md|markdown|te?xt|ini|toml|csv|css|js|py|python|fix|diff)\s*$")
_TAG = re.compile(r"</?(?:br|b|i|p|strong|em|table|thead|tbody|tr|td|th)/?>")
_GAP_BEFORE_A_COLUMN = re.compile(r"\t|(?<=\S) {2,}(?=[+-]?\d)")
_BULLET = re.compile(r"(?:^|(?<=; )|(?<=\t ))(?:\d+[.)] (?!;)|[-+] (?![\d;]))")
_DICE = re.compile(r"(?<!\w)\d+d\d+")
_WORDS = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,12}")
_END_OF_A_SHEETS_HEAD = re.compile(r"^XP \S+ in hand · \S+ earned", re.MULTILINE)
_WARNING_SIGNS = ("⚠", "⛔")
_SHORTEST_SURE_ABBREVIATION = 3


def read_lines(typed: str, rules: StepRules, vocabulary: Vocabulary) -> list[Line]:
    """The lines that hold anything but punctuation."""
    lines = []
    head = _END_OF_A_SHEETS_HEAD.search(typed)
    head_lines = len(typed[: head.end()].splitlines()) if head else 0
    for number, text in enumerate(typed.splitlines(), 1):
        source = Source(number, text)
        if _FENCE.match(text):
            continue
        if bare(text) and (number <= head_lines or text.lstrip().startswith(_WARNING_SIGNS)):
            lines.append(Line(source, [Word(bare(text), source)]))
        elif tokens := _Scanner(source, rules, vocabulary).scan():
            lines.append(Line(source, tokens))
    return lines


class _Scanner:
    """Walks along one line."""

    def __init__(self, source: Source, rules: StepRules, vocabulary: Vocabulary) -> None:
        self.source, self.rules, self.vocabulary = source, rules, vocabulary
        columns = _GAP_BEFORE_A_COLUMN.split(_TAG.sub(" ", source.text))
        self.text = " \t ".join(map(bare, columns))
        self.has_digits = NUMBER.search(self.text) is not None
        self.tokens: list[Token] = []
        self.position = 0
        self.punctuation = ""
        self.cell = 0
        self.open_brackets = 0

    def scan(self) -> list[Token]:
        while self.position < len(self.text):
            if self.text[self.position] == " " or not self._take_something():
                self._take_punctuation()
        return self.tokens

    def _take_something(self) -> bool:
        text, start = self.text, self.position
        if whole := self.vocabulary.whole_name_at(text, start):
            self._add(_token(text[start : whole[0]], whole[1]))
        elif skipped := _BULLET.match(text, start) or PLAY_MARK.match(text, start):
            self.position = skipped.end()
        elif dice := _DICE.match(text, start):
            self._add(Word(dice[0]))
        elif words := _WORDS.match(text, start):
            self._take_words(words[0].split(" "))
        elif digits := NUMBER.match(text, start):
            self._add(read_digits(digits[0], text[max(start - 4, 0) : start], self.rules))
            self.position = digits.end()
        elif (dots := DOTS.match(text, start)) and self._is_a_score(read_dots(dots[0])):
            self._add(read_dots(dots[0]))
        return self.position > start

    def _is_a_score(self, dots: Dots) -> bool:
        """One dot alone is more often a bullet, or parts two scores."""
        if dots.cells > 1 or dots.is_bar:
            return True
        return not self.has_digits and bool(self.tokens) and isinstance(self.tokens[-1], Name)

    def _take_words(self, words: list[str]) -> None:
        """Take the first of the things that a run of words holds."""
        if words[0] in FILLERS:
            self.position += len(words[0])
            return
        while words[-1] in FILLERS:
            words.pop()
        phrase = " ".join(words)
        if meaning := self.vocabulary.meaning_of(phrase):
            self._add(_token(phrase, meaning))
        elif phrase in OTHER_FACTS:
            self._add(Word(phrase))
        elif self._is_a_header_row(words):
            for word in words[:-1]:
                if self.vocabulary.whole_name_at(self.text, self.position):
                    return
                self._add(_token(word, self.vocabulary.meaning_of(word)))
                self._take_punctuation()
        else:
            start = " ".join(self._unknown_start(words))
            self._add(
                _token(
                    start,
                    self.vocabulary.meaning_of(start)
                    if self.vocabulary.is_a_stat(start) and len(start) >= _SHORTEST_SURE_ABBREVIATION
                    else None,
                )
            )

    def _is_a_header_row(self, words: list[str]) -> bool:
        """Such as "Apt Cha Dex" or "Score Mod Save", perhaps with a slip in it."""
        known = [word for word in words if self.vocabulary.meaning_of(word)]
        sure = [word for word in known if len(word) >= _SHORTEST_SURE_ABBREVIATION]
        return len(words) > 1 and (len(known) == len(words) or 2 * len(sure) > len(words))

    def _unknown_start(self, words: list[str]) -> list[str]:
        """The words before a whole name, or before an abbreviation that ends the run."""
        if len(words[0]) >= _SHORTEST_SURE_ABBREVIATION and self.vocabulary.is_a_stat(words[0]):
            return words[:1]
        position = self.position
        for count, word in enumerate(words[1:], 1):
            position += len(words[count - 1]) + 1
            if self.vocabulary.whole_name_at(self.text, position):
                return words[:count]
            ends_the_run = count == len(words) - 1 and len(word) >= _SHORTEST_SURE_ABBREVIATION
            if ends_the_run and isinstance(self.vocabulary.meaning_of(word), tuple):
                return words[:count]
        return words

    def _take_punctuation(self) -> None:
        mark = self.text[self.position]
        if mark in "|\t":
            self.cell += 1
        elif mark in "([":
            self.open_brackets += 1
        elif mark in ")]":
            self.open_brackets = max(self.open_brackets - 1, 0)
        self.punctuation += mark
        self.position += 1

    def _add(self, token: Token) -> None:
        token.source, token.before, token.cell = self.source, self.punctuation, self.cell
        token.bracketed = self.open_brackets > 0
        self.tokens.append(token)
        self.punctuation = ""
        self.position += len(token.text)


def _token(text: str, meaning: Meaning | None) -> Token:
    if meaning is None or isinstance(meaning, OtherStep):
        return Word(text, names_a_step=meaning is not None)
    if isinstance(meaning, Label):
        return Number(text, parts=(meaning.score,), is_label=True)
    if isinstance(meaning, Role):
        return Heading(text, role=meaning)
    return Name(text, terms=meaning)
