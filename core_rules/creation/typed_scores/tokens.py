"""Breaking a text into lines of tokens. A line's *shape* has one character for each token:

n  a name          9  a number, label or row of dots      h  a heading, such as Score or Mod
w  unknown words   f  a fact of any stat block, as AC     x  a hedge, which can change a meaning
( ) : , |          punctuation, where a comma stands for any separator and | for a new cell
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from core_rules.creation.typed_scores.vocabulary import Kind, Parts, Term, Vocabulary
from core_rules.text.cleaning import fold
from core_rules.text.phrases import quoted


class Role(Enum):
    """What a heading says of the things beside it or under it."""

    NAMES = auto()
    SCORE = auto()
    SECOND_PART = auto()  # the 3 of 6/3
    MODIFIER = auto()
    UNCHECKED = auto()  # belongs to the stat, but cannot be worked out


@dataclass(eq=False)
class Token:
    shape: str
    text: str = ""
    line: int = 0
    cell: int = 0
    bracket: str = ""  # the one that is open
    terms: tuple[Term, ...] = ()  # of a name; several if it is too short to tell
    is_shortened: bool = False
    parts: Parts = ()  # of a number
    flaw: str = ""  # why it cannot be read, which matters only if it is in a pair
    is_label: bool = False
    is_drawn: bool = False
    role: Role | None = None
    columns: Sequence[Role | None] = ()  # of the header row that it stands under

    @property
    def signed(self) -> bool:
        return self.text.startswith(("+", "-")) and not self.is_label

    @property
    def is_stat(self) -> bool:
        return self.shape == "n" and self.terms[0].kind is Kind.STAT


Line = list[Token]
UNKNOWN = "wfx"
UNPUNCTUATED = "n9hwfx"
A_CHANGE = "could be a score or a change. Type the score that you want."

_HEADINGS = {
    Role.NAMES: "stat stats statistics ability abilities attribute attributes trait traits skill skills "
    "characteristic characteristics",
    Role.SCORE: "score scores value values rating base dots",
    Role.MODIFIER: "mod mods modifier modifiers bonus bonuses",
    Role.UNCHECKED: "save saves saving throw throws cost costs point points pts",
}
_FACTS = (
    "ac,armor class,armour class,hp,hit points,max hp,mp,speed,initiative,level,lvl,lv,xp,cr,challenge,"
    "proficiency,proficiency bonus,pb,age,height,weight,gold,gp,total,step,page,format,left"
)
_HEDGES = "or not no but plus minus was now maybe instead from by add max min"
_FILLERS = ("and", "then", "is", "at", "to", "of")
_PUNCTUATION = dict.fromkeys(",;·•{}", ",") | dict(zip("([)]:|\t", "(()):||", strict=True))

_ATOM = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d+|\S|\t")  # a name starts and ends where one of these does
_NOISE = re.compile(r"</?(?:br|b|i|p|strong|em|table|thead|tbody|tr|td|th)/?>|^\s*```(?:[a-z]+\s*$)?")
_NEW_CELL = re.compile(r"\t|(?<=\S) {2,}(?=[+-]?\d)")
_SAVED_SPREADSHEET = re.compile(r"[^,;]*(?:[,;](?! )[^,;]*){2,}")
_NUMBERING = re.compile(r"(?:^|(?<=; ))\d+(?:[.)] (?!;)|\)$)")
_TIMES = re.compile(r"(?<=\d)x\b|x ?(?=\d)")
_DICE = re.compile(r"\d+d\d+")
_DIGITS = re.compile(r"(?:[+-] ?)?\d+(?:\.\d+)?(?: ?/ ?[+-]?\d+(?:\.\d+)?)*")
_BEFORE_A_CHANGE = re.compile(r"(?:[+-]= ?[+-]?|\d\+ ?|\d \+ |\d ?[-=]?[>→] ?[+-]?|[▲◆][+-]?)$")
# Shapes whose punctuation shows a loss: ": 15", "Great: ; Good: Shoot", "+1 () | 12" and "Fight, 2, Magic".
_BY_A_GAP = r"(?:(?<=^:)|(?<=[,|]:))(?!n:9)[n9]|9(?=:,|\(\)[,|]*9)"
_BY_A_GAP_IN_A_LIST = _BY_A_GAP + r"|(?<=n,)9(?=,n(?!,?9))"
_BARS, _EMPTY = "█▓▰▮░▒▱▯", "○◦◯⚪☆□░▒▱▯"
_DOTS = re.compile(rf"([●•⬤◉⚫★⭐■{_BARS}{_EMPTY}])(?: ?(?:\1|[{_EMPTY}]))*")
_EVENLY_SPACED = re.compile(r"(\S)(?:\1*|(?: \1)+|\1{4}(?: \1{5})* \1{1,5})|")


def shape(tokens: Sequence[Token]) -> str:
    return "".join(token.shape for token in tokens)


def only(shapes: str, tokens: Sequence[Token]) -> Line:
    return [token for token in tokens if token.shape in shapes]


def matching(pattern: str, tokens: Line) -> Line:
    """The tokens wherever their shape matches a regular expression."""
    found = []
    for match in re.finditer(pattern, shape(tokens)):
        found += tokens[match.start() : match.end()]
    return found


def without(pattern: str, tokens: Line) -> Line:
    dropped = set(matching(pattern, tokens))
    return [token for token in tokens if token not in dropped]


def bare(text: str) -> str:
    """Folded text without Markdown, so that a name is the same raw and rendered."""
    text = fold(text).translate(str.maketrans("−–—‐⁄│┃", "----/||"))
    text = re.sub(r"(?<=\d) ?\\ ?(?=\d)", "/", text).replace("\\", "")
    return re.sub(r"[*_~` ]+", " ", text).strip()


# A game's names are the same for every text, and there can be hundreds.
_bare_name = lru_cache(maxsize=4096)(bare)


def scan(typed: str, vocabulary: Vocabulary) -> list[Line]:
    """The lines that hold more than punctuation."""
    scanner, lines = _Scanner(vocabulary), []
    lone_numbers: dict[bool, Line] = {True: [], False: []}  # by whether their line is numbered
    for number, text in enumerate(typed.splitlines(), 1):
        line = scanner.line(text, number)
        for token in matching(_BY_A_GAP_IN_A_LIST if vocabulary.is_a_list else _BY_A_GAP, line):
            token.flaw = f"A name or a number is missing next to {quoted(token.text)}. Add it."
        if only(UNPUNCTUATED, line):
            lines.append(line)
        if shape(only(UNPUNCTUATED, line)) == "9":
            lone_numbers[bool(_NUMBERING.match(text.strip()))] += only("9", line)
    for token in lone_numbers[False] if lone_numbers[True] else ():
        token.flaw = f"{quoted(token.text)} could be a score or the number of its line. Write both."
    if any(only(UNKNOWN, line) for line in lines):
        # In a stat block, AC is not short for Acrobatics, nor is d8 a Dexterity of 8.
        for line in lines:
            for token in line:
                if token.is_shortened and token.text in _FACTS.split(","):
                    token.shape = "f"
                elif token.is_shortened and len(token.text) < 3:
                    token.shape = "w"
    return lines


class _Scanner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.spellings: dict[str, list[Term]] = {}
        for term in (*vocabulary.stats, *vocabulary.other_terms):
            # Another step's short name must not hide an abbreviation of a stat.
            short = "" if term.kind is Kind.ELSEWHERE else term.short
            for spelling in set(map(_bare_name, (term.name, term.id, short))):
                if re.search(r"[^\d -@\[-`{-~]", spelling):  # digits and punctuation alone are no name
                    self.spellings.setdefault(spelling, []).append(term)

        # Words that any sheet has. Later ones replace earlier ones, and an abbreviation goes before all.
        self.common = dict.fromkeys(_FACTS.split(","), Token("f")) | dict.fromkeys(
            _HEDGES.split(), Token("x")
        )
        for role, words in _HEADINGS.items():
            self.common |= dict.fromkeys(words.split(), Token("h", role=role))
        for name, role in zip(vocabulary.part_names, (Role.SCORE, Role.SECOND_PART), strict=False):
            self.common[bare(name)] = Token("h", role=role)
        if vocabulary.has_bases:
            self.common |= {"base": Token("h", role=Role.UNCHECKED), "total": Token("h", role=Role.SCORE)}
        self.common |= dict.fromkeys(map(_bare_name, vocabulary.other_titles), Token("w"))
        titles = {bare(title) for title in (vocabulary.title, *vocabulary.headings)}
        self.common |= dict.fromkeys(titles, Token("h", role=Role.NAMES))
        self.labels = {bare(label): score for label, score in vocabulary.labels.items()}
        self.in_order = sorted({*self.spellings, *self.common, *self.labels})

    def line(self, typed: str, number: int) -> Line:
        if _SAVED_SPREADSHEET.fullmatch(typed):
            typed = re.sub("[,;]", "|", typed)
        text = " \t ".join(map(bare, _NEW_CELL.split(_NOISE.sub(" ", typed))))
        line: Line = []
        position, cell, bracket = 0, 0, ""
        while atom := _ATOM.search(text, position):
            position, tokens = self._take(text, atom, line)
            for token in tokens:
                cell += token.shape == "|"
                if token.shape in "()":
                    bracket = token.text if token.shape == "(" else ""
                token.line, token.cell, token.bracket = number, cell, bracket
                if "~~" in typed:
                    token.flaw = "Some of that is struck out. Keep only the scores that you want."
                if shape([*line[-1:], token]) == "ww":
                    line[-1].text += f" {token.text}"
                else:
                    line.append(token)
        return line

    def _take(self, text: str, atom: re.Match[str], line: Line) -> tuple[int, Line]:
        """Where the thing that starts at this atom ends, and its tokens."""
        start = atom.start()
        if self.vocabulary.is_a_list and (found := _TIMES.match(text, start)):
            return found.end(), []
        longest = None
        for each in _ATOM.finditer(text, start):
            phrase = text[start : each.end()]
            if not self._starting(phrase) and not self._starting(_unhyphenated(phrase)):
                break
            if token := self._phrase(phrase):
                longest = each.end(), [token]
        if longest:
            return longest
        if found := _NUMBERING.match(text, start):
            return found.end(), []
        if found := _DICE.match(text, start):
            return found.end(), [Token("w", found[0])]
        if found := _DIGITS.match(text, start):
            return found.end(), list(self._numbers(text, found))
        if found := _DOTS.match(text, start):
            return found.end(), self._dots(found[0], text, line)
        if text[max(start - 1, 0) : start + 2] == " - ":
            return atom.end(), [Token(",")]
        if atom[0] in _PUNCTUATION:
            return atom.end(), [Token(_PUNCTUATION[atom[0]], atom[0])]
        if atom[0][0].isalpha() and atom[0] not in _FILLERS:
            return atom.end(), [Token("w", atom[0])]
        return atom.end(), []

    def _starting(self, text: str) -> list[str]:
        """The known phrases that start with this text."""
        first, end = bisect_left(self.in_order, text), bisect_left(self.in_order, text + "\U0010ffff")
        return self.in_order[first:end]

    def _phrase(self, text: str) -> Token | None:
        """What some text is the whole of, or else short for."""
        for spelling in (text, _unhyphenated(text)):
            if spelling in self.spellings:
                return Token("n", text, terms=_likeliest(self.spellings[spelling]))
        if text in self.labels and not _DIGITS.fullmatch(text):
            return Token("9", text, parts=(self.labels[text],), is_label=True)
        begun: list[Term] = []
        if text[0].isalpha() and text[-1].isalpha() and text.split()[-1] not in _FILLERS:
            for spelling in self._starting(text):
                begun += self.spellings.get(spelling, [])
        terms = _likeliest(begun)
        if terms and (terms[0].kind is Kind.STAT or text not in self.common):
            return Token("n", text, terms=terms, is_shortened=True)
        if text in self.common and re.search(r"[^\W\d]", text):
            return replace(self.common[text], text=text)
        return None

    def _numbers(self, text: str, found: re.Match[str]) -> Iterator[Token]:
        """Slashes part 7/6/6/5 and 15/+2. They join 6/3, and a tracker's 3/22."""
        pieces, start = found[0].split("/"), found.start()
        signs = {piece.strip()[0] in "+-" for piece in pieces}
        if self.vocabulary.part_names or (len(pieces) == 2 and len(signs) == 1 and found[0] != text):
            pieces = [found[0]]
        for piece in pieces:
            yield self._number(piece.strip(), text[max(start - 5, 0) : start])
            start += len(piece) + 1

    def _number(self, text: str, before: str) -> Token:
        vocabulary, flaw = self.vocabulary, ""
        # A dash only separates in "Str - 6" and "7-6-6", and in "Str-6" if no score is negative.
        follows_closely = before[-1:].isdigit() or (before[-1:].isalpha() and vocabulary.lowest >= 0)
        has_a_dash = text.startswith("- ") or (text[0] == "-" and follows_closely)
        if "." in text or re.search(r"(?<![^\W_])(?<!\.)\.$", before):
            flaw = "is not a whole number. Put a space or comma between scores."
        elif re.search(r"\d{8}", text):
            flaw = "is too large for a score. Put a space or comma between scores."
        elif _BEFORE_A_CHANGE.search(before + re.sub(r"\d.*", "", text)):
            flaw = A_CHANGE
        elif vocabulary.part_names and before.rstrip().endswith("/"):
            flaw = f"has no {vocabulary.part_names[0]} before it. {vocabulary.advice}"
        elif has_a_dash and vocabulary.lowest < 0:
            flaw = "could be a negative score or a dash. Write it like -1 or : 1."
        if flaw:
            return Token("9", text, parts=(0,), flaw=f"{quoted(text)} {flaw}")
        if has_a_dash:
            text = text[1:].lstrip()
        return Token("9", text, parts=tuple(int(part) for part in text.replace(" ", "").split("/")))

    def _dots(self, drawn: str, text: str, line: Line) -> Line:
        cells, has_digits = drawn.replace(" ", ""), _DIGITS.search(text) is not None
        token = Token("9", drawn, parts=(len(cells.rstrip(_EMPTY)),), is_drawn=True)
        if cells[0] in _BARS and (len(cells) != self.vocabulary.highest or self.vocabulary.lowest < 0):
            token.flaw = "That bar does not tell the score. Add the number."
            return [] if has_digits else [token]
        if len(cells) == 1 and (has_digits or shape(only(UNPUNCTUATED, line)[-1:]) != "n"):
            return [Token(",")]  # a bullet
        if not _EVENLY_SPACED.fullmatch(drawn.rstrip(_EMPTY + " ")):
            token.flaw = f"{quoted(drawn)} could be one score or two. Write it in digits."
        return [token]


def _unhyphenated(text: str) -> str:
    return text.replace("'", "").replace("-", " ")


def _likeliest(terms: Sequence[Term]) -> tuple[Term, ...]:
    first = min((term.kind for term in terms), default=None)
    return tuple(term for term in dict.fromkeys(terms) if term.kind is first)
