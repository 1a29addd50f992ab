"""Cleaning, comparing and finding the names that people type."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from core_rules import limits
from core_rules.errors import Refusal

T = TypeVar("T")

# Control characters, lone surrogates, and the marks that reorder or hide in the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Accents, and characters that take up no ink.
_IGNORED = re.compile(r"[\u0300-\u036f\u00ad\u115f\u1160\u180e\u200c-\u200f\u2060-\u2064\u2800\ufe00-\ufe0f]")
# Folding would turn 10³ into 103.
POWER = re.compile("[⁰¹²³⁴-⁹]")
_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def paragraphs(text: str) -> str:
    return "\n".join(_UNPRINTABLE.sub("", line).rstrip() for line in text.splitlines()).strip()


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal: no case, accents or extra spaces."""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return one_line(bare.translate(_LOOKALIKES))


def snake_case(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", fold(text).replace("'", "")))


# The same few hundred names are compared with every word that somebody types.
_folded_name = lru_cache(maxsize=8192)(fold)
_snake_name = lru_cache(maxsize=8192)(snake_case)


def quoted(text: object) -> str:
    """Somebody's input, cut short enough to repeat in an error."""
    line = one_line(str(text)[:1000])
    return f"“{line if len(line) <= 70 else line[:69] + '…'}”"


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def near_misses(typed: str, names: Iterable[str], cutoff: int = 60) -> list[str]:
    found = process.extract(
        typed[:100],
        list(dict.fromkeys(names)),
        scorer=fuzz.ratio,
        processor=_folded_name,
        score_cutoff=cutoff,
    )
    return [name for name, _, _ in found[:3]]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence offering the likeliest names, or else the names there are."""
    known = list(dict.fromkeys(names))
    if near := near_misses(typed, known):
        return f"Did you mean {listed(near, 'or')}?"
    return f"Choose from {listed(known, 'or')}." if known else "There are none to choose from."


def matches(typed: str, spellings: Mapping[T, Sequence[str]]) -> list[T]:
    """The things spelled exactly so or, failing that, those with a spelling that starts so."""
    for wanted, form in ((fold(typed), _folded_name), (snake_case(typed), _snake_name)):
        if wanted and (exact := [key for key, names in spellings.items() if wanted in map(form, names)]):
            return exact
    wanted = fold(typed)
    return [
        key
        for key, names in spellings.items()
        if wanted and any(_folded_name(n).startswith(wanted) for n in names)
    ]


def pick(typed: str, spellings: Mapping[T, Sequence[str]], noun: str) -> T:
    """The one thing that was meant. Each thing's first spelling is the one shown."""
    found = matches(typed, spellings)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed([spellings[key][0] for key in found], 'or')}.")
    shown = [names[0] for names in spellings.values()]
    raise Refusal(f"There is no {noun} called {quoted(typed)}. {suggestion(typed, shown)}")


def within(text: str, most: int, what: str) -> str:
    if len(text) > most:
        raise Refusal(f"{what} can have at most {most:,} characters; that one has {len(text):,}.")
    return text


def checked_name(typed: str) -> str:
    """A character's or party's name, tidied."""
    name = one_line(typed)
    if not fold(name):
        raise Refusal(f"A name cannot be blank. Give one of 1 to {limits.CHARACTER_NAME} characters.")
    return within(name, limits.CHARACTER_NAME, "A name")


def checked_reason(typed: str) -> str:
    return within(one_line(typed), limits.REASON, "A reason")
