"""The words that mean something in a step: the game's own names first, then those that any sheet uses."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from core_rules.creation.typed_scores.step_rules import Kind, StepRules, Term
from core_rules.creation.typed_scores.tokens import Role
from core_rules.text.cleaning import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


_ROLE_WORDS = {
    Role.NAMES: _words(
        "stat, stats, statistics, ability, abilities, attribute, attributes, trait, traits, skill, skills, "
        "characteristic, characteristics"
    ),
    Role.SCORE: _words("score, scores, value, values, rating, base, dots"),
    Role.MODIFIER: _words("mod, mods, modifier, modifiers, bonus, bonuses"),
    Role.UNCHECKED: _words("save, saves, saving, throw, throws, cost, costs, point, points, pts"),
}

# "Aptitude is 7 and cha at 5"
FILLERS = _words("and, then, is, at, to, of")

# "Strength 5 or 6": leaving these out could change what was meant.
HEDGES = _words("or, not, no, but, plus, minus, was, now, maybe, instead, from, by, add, max, min")

# Lines that many stat blocks have. They are not taken for a misspelt or shortened stat.
OTHER_FACTS = _words(
    "ac, armor class, armour class, hp, hit points, max hp, mp, speed, initiative, level, lvl, lv, xp, cr, "
    "challenge, proficiency, proficiency bonus, pb, age, height, weight, gold, gp, total, step, page, "
    "format, left"
)

# A word, a run of digits or any other one character. A name starts and ends where one of these does.
_ATOM = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d+|\S")

_DASHES = str.maketrans("−–—‐⁄│┃", "----/||")
_BACKSLASH_IN_A_PAIR = re.compile(r"(?<=\d) ?\\ ?(?=\d)")
_EMPHASIS = re.compile(r"[*_~` ]+")
_NO_NAME = re.compile(r"[\d -@\[-`{-~]*")  # digits and punctuation alone
_MOST_CANDIDATES = 40
_MOST_LETTERS_ASTRAY = 4


def bare(text: str) -> str:
    """Folded text without Markdown, so that a name is the same raw and rendered."""
    text = _BACKSLASH_IN_A_PAIR.sub("/", fold(text).translate(_DASHES))
    return _EMPHASIS.sub(" ", text.replace("\\", "")).strip()


@dataclass(frozen=True)
class Label:
    """A word that stands for a score."""

    score: int


@dataclass(frozen=True)
class OtherStep:
    """The name of another step. It is matched whole, so that no part of it is taken for a stat."""


# Several terms where a spelling fits them all.
Meaning = tuple[Term, ...] | Label | Role | OtherStep


@lru_cache(maxsize=8192)
def _beginnings(name: str) -> tuple[str, ...]:
    """The bare name up to the end of each of its atoms. The last is the whole of it."""
    spelling = bare(name)
    return tuple(spelling[: atom.end()] for atom in _ATOM.finditer(spelling)) or ("",)


def _spelling(name: str) -> str:
    return _beginnings(name)[-1]


def _without_punctuation(spelling: str) -> str:
    return spelling.replace("'", "").replace("-", " ")


class Vocabulary:
    """Finds a step's words in text, at a cost that hardly grows with the number of names."""

    def __init__(self, rules: StepRules) -> None:
        self._whole: dict[str, Meaning] = {}
        # Every start of a whole name, so that a search can stop as soon as none fits.
        self._begun: set[str] = set()
        # Each spelling with its term's index, in order, for finding abbreviations.
        self._sorted: dict[Kind, list[tuple[str, int]]] = {kind: [] for kind in Kind}
        self._terms = [*rules.stats, *rules.other_terms]
        self._stats = {_spelling(stat.name): stat for stat in rules.stats}
        self._stat_names = list(self._stats)
        self._roles: dict[str, Role] = {}
        self._add_terms()
        for label, score in rules.labels.items():
            self._add(label, Label(score))
        for name, role in zip(rules.part_names, (Role.SCORE, Role.SECOND_PART), strict=False):
            self._roles[_spelling(name)] = role
        for role, words in _ROLE_WORDS.items():
            self._roles |= dict.fromkeys(words, role)
        if rules.has_bases:
            self._roles |= {"base": Role.UNCHECKED, "total": Role.SCORE}
        self._add_titles([rules.step_name, *rules.headings], Role.NAMES)
        self._add_titles(rules.other_step_names, OtherStep())

    def whole_name_at(self, text: str, start: int) -> tuple[int, Meaning] | None:
        """The end and the meaning of the longest name that starts here. It may hold digits or signs."""
        found = None
        for atom in _ATOM.finditer(text, start):
            spelling = text[start : atom.end()]
            if spelling not in self._begun:
                break
            if spelling in self._whole:
                found = atom.end(), self._whole[spelling]
        return found

    def meaning_of(self, words: str) -> Meaning | None:
        """What some words are the name or the abbreviation of."""
        whole = self._whole.get(words) or self._whole.get(_without_punctuation(words))
        return whole or self._starting_with(words) or self._roles.get(words)

    def is_a_stat(self, words: str) -> bool:
        """Whether some words are the name or the abbreviation of one of this step's stats."""
        meaning = self.meaning_of(words)
        return isinstance(meaning, tuple) and meaning[0].kind is Kind.STAT

    def misspelt_stat(self, words: str, likeness: int) -> Term | None:
        """The stat whose name is most like the words, if it is at least this alike out of 100."""
        found = process.extractOne(words, self._stat_names, scorer=fuzz.ratio, score_cutoff=likeness)
        if found is None or abs(len(found[0]) - len(words)) > _MOST_LETTERS_ASTRAY:
            return None
        return self._stats[found[0]]

    def misspelt_abbreviation(self, word: str) -> Term | None:
        """A stat whose name starts with the word, but for one slip."""
        if len(word) < 3 or word in OTHER_FACTS:
            return None
        names = self._sorted[Kind.STAT]
        first = bisect_left(names, (word[0],))
        for spelling, index in names[first : first + _MOST_CANDIDATES]:
            if spelling[0] == word[0] and OSA.distance(word, spelling[: len(word)]) <= 1:
                return self._terms[index]
        return None

    def _add_terms(self) -> None:
        for term in self._terms:
            self._add_term(term.name, term)
        for term in self._terms:
            self._add(term.id, (term,))
        for index, term in enumerate(self._terms):
            for name in term.spellings:
                self._sorted[term.kind].append((_spelling(name), index))
        for names in self._sorted.values():
            names.sort()
        taken = set(self._whole)
        for term in self._terms:
            # Another step's short name must not hide an abbreviation of one of this step's stats.
            if term.kind is not Kind.ELSEWHERE and _spelling(term.short) not in taken:
                self._add_term(term.short, term)

    def _add_term(self, name: str, term: Term) -> None:
        known = self._whole.get(_spelling(name))
        if isinstance(known, tuple) and known[0].kind is term.kind:
            self._whole[_spelling(name)] = (*known, term)
        else:
            self._add(name, (term,))

    def _add_titles(self, names: Iterable[str], meaning: Meaning) -> None:
        for name in names:
            terms = self._starting_with(_spelling(name))
            if not terms or terms[0].kind is not Kind.STAT:
                self._add(name, meaning)

    def _add(self, name: str, meaning: Meaning) -> None:
        if not _NO_NAME.fullmatch(_spelling(name)):
            self._whole.setdefault(_spelling(name), meaning)
            self._begun.update(_beginnings(name))

    def _starting_with(self, words: str) -> tuple[Term, ...]:
        for names in self._sorted.values():
            first = bisect_left(names, (words,))
            indexes = set()
            for spelling, index in names[first : first + _MOST_CANDIDATES]:
                if not spelling.startswith(words):
                    break
                indexes.add(index)
            if indexes:
                return tuple(self._terms[index] for index in sorted(indexes))
        return ()
