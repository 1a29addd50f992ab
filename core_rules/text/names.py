"""Checking and finding the names that people type."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import fold, name_key, one_line, snake_case
from core_rules.text.phrases import listed, quoted

T = TypeVar("T")

# The same few hundred names are compared with every word that somebody types.
_folded_name = lru_cache(maxsize=8192)(fold)
_keyed_name = lru_cache(maxsize=8192)(name_key)
_snake_name = lru_cache(maxsize=8192)(snake_case)
_MOST_TO_CHOOSE_FROM = 200  # the first few of more would be no help


def near_misses(typed: str, names: Iterable[str], cutoff: int = 60) -> list[str]:
    """Up to three names that the text may be a misspelling of, likeliest first."""
    found = process.extract(
        typed[:100],
        list(dict.fromkeys(names)),
        scorer=fuzz.ratio,
        processor=_keyed_name,
        score_cutoff=cutoff,
    )
    return [name for name, _, _ in found[:3]]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence offering the likeliest names, or else the names there are."""
    known = list(dict.fromkeys(names))
    # "smite" is no misspelling of Divine Smite, but one of its words.
    word = name_key(typed)
    with_the_word = [name for name in known if word in _keyed_name(name).split()]
    if near := near_misses(typed, known) or with_the_word[:3]:
        return f"Did you mean {listed(near, 'or')}?"
    if len(known) > _MOST_TO_CHOOSE_FROM:
        return "Check its spelling."
    if known:
        return f"Choose from {listed(known, 'or')}."
    return "There are none to choose from."


def matches(typed: str, spellings: Mapping[T, Sequence[str]]) -> list[T]:
    """The things spelled exactly so or, failing that, those with a spelling that starts so."""
    # The strictest form goes first, so that two names that differ only by a dash can each be typed.
    for form in (_folded_name, _keyed_name, _snake_name):
        wanted = form.__wrapped__(typed)
        exact = [key for key, names in spellings.items() if wanted in map(form, names)]
        if wanted and exact:
            return exact
    start = name_key(typed)
    if not start:
        return []
    return [key for key, names in spellings.items() if any(_keyed_name(n).startswith(start) for n in names)]


def stats_meant(typed: str, spellings: Mapping[T, Sequence[str]]) -> list[T]:
    """As `matches`, but "dex" is Dexterity and "dex save" is Dexterity Save. A name is spelled first."""
    found = matches(typed, spellings)
    if not found:
        found = [key for key, names in spellings.items() if _starts_each_word(typed, names[0])]
    if len(found) > 1:
        shortest, *longer = sorted(found, key=lambda key: len(spellings[key][0]))
        if all(spellings[key][0].startswith(f"{spellings[shortest][0]} ") for key in longer):
            return [shortest]
    return found


def _starts_each_word(typed: str, name: str) -> bool:
    starts, words = name_key(typed).split(), name_key(name).split()
    return len(starts) == len(words) and all(map(str.startswith, words, starts))


def initials(name: str) -> str:
    """Such as HP for Hit Points."""
    return "".join(word[0] for word in name.split())


def pick(typed: str, spellings: Mapping[T, Sequence[str]], noun: str) -> T:
    """The one thing that was meant. Each thing's first spelling is the one shown."""
    return the_one(matches(typed, spellings), typed, spellings, noun)


def the_one(found: Sequence[T], typed: str, spellings: Mapping[T, Sequence[str]], noun: str) -> T:
    """The only thing that was found for what was typed. Refuses several, or none."""
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed([spellings[key][0] for key in found], 'or')}.")
    shown = [names[0] for names in spellings.values()]
    raise Refusal(f"There is no {noun} called {quoted(typed)}. {suggestion(typed, shown)}")


def within(text: str, most: int, what: str) -> str:
    """The text, refused if it is too long."""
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
    """A reason or a note, tidied. It may be empty."""
    return within(one_line(typed), limits.REASON, "A reason")


def handle_of(key: str) -> str:
    """A short stand-in for a key, which may be too long for a button or a menu."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]
