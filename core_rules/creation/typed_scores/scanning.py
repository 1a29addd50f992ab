"""Breaking typed text into lines of names, numbers, headings and unknown words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core_rules.creation.typed_scores.step_rules import StepRules
from core_rules.creation.typed_scores.tokens import (
    Dots,
    Heading,
    Line,
    Name,
    Number,
    Role,
    Source,
    Token,
    Word,
    token_at,
)
from core_rules.creation.typed_scores.vocabulary import (
    FILLERS,
    OTHER_FACTS,
    Label,
    Meaning,
    OtherStep,
    Vocabulary,
    bare,
)
from core_rules.text.wording import quoted

# How a sheet marks what was bought or adjusted in play: "▲2", "◆+1 Scale".
PLAY_MARK = re.compile(r"[▲◆][+-]?\d+(?: scale\b)?", re.IGNORECASE)

_WARNING_SIGNS = ("⚠", "⛔")
_FENCE = re.compile(r"^\s*```(?:ya?ml|json|md|markdown|te?xt|ini|toml|csv|css|js|py|python|fix|diff)\s*$")
_TAG = re.compile(r"</?(?:br|b|i|p|strong|em|table|thead|tbody|tr|td|th)/?>")
_GAP_BEFORE_A_COLUMN = re.compile(r"\t|(?<=\S) {2,}(?=[+-]?\d)")
_BULLET = re.compile(r"(?:^|(?<=; )|(?<=\t ))(?:\d+[.)] (?!;)|[-+] (?![\d;]))")
_TIMES = re.compile(r"(?<=\d)x\b|x ?(?=\d)")
_DICE = re.compile(r"(?<!\w)\d+d\d+")
_WORDS = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,12}")
_DIGITS = re.compile(r"(?:[+-] ?)?\d+(?:\.\d+)?(?: ?/ ?[+-]?\d+(?:\.\d+)?)*")
_POINT_BEFORE = re.compile(r"(?<![^\W_])(?<!\.)\.$")
# What leads up to the last digit of "+= 1", "15+2" and "15 + 2".
_CHANGE = re.compile(r"(?:[+-]= ?[+-]?|\d\+ ?|\d \+ )$")

_FULL_DOTS, _EMPTY_DOTS = "●•⬤◉⚫★⭐■", "○◦◯⚪☆□"
_FULL_BARS, _EMPTY_BARS = "█▓▰▮", "░▒▱▯"
_FULL, _EMPTY = _FULL_DOTS + _FULL_BARS, _EMPTY_DOTS + _EMPTY_BARS
_DOTS = re.compile(rf"([{_FULL}])(?: ?\1)*(?: ?[{_EMPTY}])*|[{_EMPTY}](?: ?[{_EMPTY}])*")
_EVENLY_SPACED = re.compile(r"\S*|(\S )+\S|(\S{5} )+\S{1,5}")

_SHORTEST_SURE_ABBREVIATION = 3


@dataclass(frozen=True)
class Scanned:
    lines: list[Line]
    """The lines that hold anything but punctuation. One that is skipped has no tokens."""
    is_a_copy: bool
    """Whether the text is a sheet or a stat block, rather than scores typed for this step."""


def scan(typed: str, rules: StepRules, vocabulary: Vocabulary) -> Scanned:
    """The tokens of each line."""
    texts = typed.splitlines()
    lines = []
    for index, text in enumerate(texts):
        source = Source(index + 1, text)
        tokens = _Scanner(source, rules, vocabulary).scan()
        if not tokens or _FENCE.match(text):
            continue
        if bare(text).startswith(_WARNING_SIGNS):  # it quotes a score that was wrong
            tokens = []
        lines.append(Line(source, _without_second_names(tokens)))
    is_a_copy = any(line.has(Word) for line in lines)
    if is_a_copy:
        _doubt_abbreviations(lines)
    return Scanned(lines, is_a_copy)


def _without_second_names(tokens: Sequence[Token]) -> list[Token]:
    """Drop the second name of "Strength (STR)" and of "Climbing (STR)"."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        previous, following = token_at(tokens, index - 1), token_at(tokens, index + 1)
        if isinstance(token, Name):
            if isinstance(previous, Name) and token.terms == previous.terms:
                continue
            alone_in_brackets = "(" in token.before and (following is None or ")" in following.before)
            if alone_in_brackets and isinstance(previous, Name | Word):
                continue
        kept.append(token)
    return kept


def _doubt_abbreviations(lines: Sequence[Line]) -> None:
    """In a stat block, AC is not short for Acrobatics, nor is d8 a Dexterity of 8."""
    for line in lines:
        for index, token in enumerate(line.tokens):
            is_doubtful = token.text in OTHER_FACTS or len(token.text) < _SHORTEST_SURE_ABBREVIATION
            if isinstance(token, Name) and is_doubtful and token.text not in map(bare, token.term.spellings):
                line.tokens[index] = Word(token.text, token.source, token.before, token.cell, token.bracketed)


class _Scanner:
    """Walks along one line."""

    def __init__(self, source: Source, rules: StepRules, vocabulary: Vocabulary) -> None:
        self.source, self.rules, self.vocabulary = source, rules, vocabulary
        columns = _GAP_BEFORE_A_COLUMN.split(_TAG.sub(" ", source.text))
        self.text = " \t ".join(map(bare, columns))
        self.has_digits = _DIGITS.search(self.text) is not None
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
            end, meaning = whole
            self._add(_token(text[start:end], meaning))
        elif decoration := _BULLET.match(text, start) or PLAY_MARK.match(text, start):
            self.position = decoration.end()
        elif self.rules.is_a_list and (times := _TIMES.match(text, start)):
            self.position = times.end()
        elif dice := _DICE.match(text, start):
            self._add(Word(dice[0]))
        elif words := _WORDS.match(text, start):
            self._take_words(words[0].split(" "))
        elif digits := _DIGITS.match(text, start):
            self._take_digits(digits[0])
        elif dots := _DOTS.match(text, start):
            self._take_dots(dots[0])
        return self.position > start

    def _take_words(self, words: list[str]) -> None:
        """Take the first of the things that a run of words holds."""
        if words[0] in FILLERS:
            self.position += len(words[0])
            return
        while words[-1] in FILLERS:
            words.pop()
        phrase = " ".join(words)
        if not self.vocabulary.meaning_of(phrase) and phrase not in OTHER_FACTS:
            if not self._first_stands_alone(words):
                self._add(Word(" ".join(self._unknown_start(words))))
                return
            phrase = words[0]
        self._add(_token(phrase, self.vocabulary.meaning_of(phrase)))

    def _first_stands_alone(self, words: list[str]) -> bool:
        """It does in "str high", and in a header row such as "Score Mod Save", even with a slip in it."""
        known = [word for word in words if self.vocabulary.meaning_of(word)]
        sure = [word for word in known if len(word) >= _SHORTEST_SURE_ABBREVIATION]
        if words[0] in sure and self.vocabulary.is_a_stat(words[0]):
            return True
        return len(known) == len(words) or 2 * len(sure) > len(words)

    def _unknown_start(self, words: list[str]) -> list[str]:
        """The words before a whole name, or before an abbreviation that ends the run."""
        position = self.position
        for count, word in enumerate(words[1:], 1):
            position += len(words[count - 1]) + 1
            if self.vocabulary.whole_name_at(self.text, position):
                return words[:count]
            ends_the_run = count == len(words) - 1 and len(word) >= _SHORTEST_SURE_ABBREVIATION
            if ends_the_run and isinstance(self.vocabulary.meaning_of(word), tuple):
                return words[:count]
        return words

    def _take_digits(self, text: str) -> None:
        pieces = [text]
        if self._slashes_separate(text):
            pieces = text.split("/")
        start = self.position
        for piece in pieces:
            before = self.text[max(start - 4, 0) : start]
            number = _number(piece.strip(), before, self.rules)
            if "~~" in self.source.text:
                number.flaw = "Some of that is struck out. Keep only the scores that you want."
            self._add(number)
            start += len(piece) + 1
        self.position = start - 1

    def _slashes_separate(self, text: str) -> bool:
        """They do in 7/6/6/5 and in 15/+2. In 6/3, and in a tracker's 3/22, they join a pair."""
        if self.rules.part_names:
            return False
        pieces = text.split("/")
        signs = {piece.strip().startswith(("+", "-")) for piece in pieces}
        return len(pieces) > 2 or len(signs) > 1 or text == self.text

    def _take_dots(self, text: str) -> None:
        cells = text.replace(" ", "")
        is_bar = cells[0] in _FULL_BARS + _EMPTY_BARS
        after_a_name = bool(self.tokens) and isinstance(self.tokens[-1], Name)
        # One dot alone is more often a bullet, or parts two scores.
        if len(cells) == 1 and not is_bar and (self.has_digits or not after_a_name):
            return
        dots = Dots(text, parts=(len(cells.rstrip(_EMPTY)),), cells=len(cells), is_bar=is_bar)
        if not _EVENLY_SPACED.fullmatch(text.rstrip(_EMPTY + " ")):
            dots.flaw = f"{quoted(text)} could be one score or two. Write it in digits."
        self._add(dots)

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


def _number(text: str, before: str, rules: StepRules) -> Number:
    """Some digits, given the few characters before them."""
    if flaw := _flaw(text, before, rules):
        return Number(text, parts=(0,), flaw=flaw)
    if _dash_may_separate(text, before, rules):
        text = text[1:].lstrip()
    parts = tuple(int(part.replace(" ", "")) for part in text.split("/"))
    return Number(text, parts=parts, signed=text[0] in "+-")


def _flaw(text: str, before: str, rules: StepRules) -> str:
    if "." in text or _POINT_BEFORE.search(before):
        return f"{quoted(text)} is not a whole number. Put a space or comma between scores."
    if re.search(r"\d{8}", text):
        return f"{quoted(text)} is too large for a score. Put a space or comma between scores."
    if _CHANGE.search(before + re.sub(r"\d.*", "", text)):
        return f"{quoted(text)} could be a score or a change. Type the score that you want."
    if rules.part_names and before.rstrip().endswith("/"):
        return f"{quoted('/' + text)} has no {rules.part_names[0]} before it. {rules.advice}"
    if rules.has_negative_scores and _dash_may_separate(text, before, rules):
        return f"{quoted(text)} could be a negative score or a dash. Write it like -1 or : 1."
    return ""


def _dash_may_separate(text: str, before: str, rules: StepRules) -> bool:
    """As it does in "Str - 6", "Str-6" and "7-6-6"."""
    if not text.startswith("-"):
        return False
    if text.startswith("- ") or before[-1:].isdigit():
        return True
    return before[-1:].isalpha() and not rules.has_negative_scores
