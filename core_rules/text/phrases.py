"""Putting numbers, lists and quotations into sentences."""

import re
import string
from collections.abc import Sequence

from core_rules.text.cleaning import one_line

SLASH = "\ufeff/"
"""Starts a command's name in plain text. Its unseen mark is cleaned out of all that users write, so the
bot can make its own commands clickable, and leave a character called /help alone."""

_PLURAL_ENDINGS = (
    (r"(\w\wx|ss|sh|[nrt]ch|zz|[Bb]onus|[Ff]ocus|[Hh]ero|[Ee]cho)es$", r"\1"),
    (r"\b([Ll]i|[Kk]ni)ves$", r"\1fe"),
    (r"([Hh]al|[Ww]ol|[Ee]l|[Ll]oa)ves$", r"\1f"),
    (r"(it|nn|or|er)ies$", r"\1y"),
    (r"(?<![su])(?<!ie)s$", ""),
)


def quoted(text: object) -> str:
    """Somebody's input, cut short enough to repeat in an error."""
    line = one_line(str(text)[:1000])
    return f"“{line if len(line) <= 70 else line[:69] + '…'}”"


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    """Somebody's words, with a full stop if they end in no punctuation of their own."""
    if text[-1:].isalnum() or text.endswith((")", "]")):
        return f"{text}."
    return text


def first_sentence(text: str) -> str:
    """Up to the first full stop, or other such mark, that a capital follows."""
    return re.split(r"(?<=[.!?])\s+(?=[A-Z])", text, maxsplit=1)[0]


def name_from_id(key: str) -> str:
    """The likely name of something that the rules no longer have: "Top Gun" for top_gun."""
    return string.capwords(key.replace("_", " "))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _singular(plural: str) -> str:
    """Where the spelling does not tell, as in "freebies", the word stays as it is."""
    for ending, replacement in _PLURAL_ENDINGS:
        singular, found = re.subn(ending, replacement, plural)
        if found:
            return singular
    return plural


def amount_of(number: int, unit: str, *, signed: bool = False) -> str:
    """A number of something that a game names in the plural: "3 skill points", "1 skill point", "1 XP"."""
    if abs(number) == 1:
        unit = _singular(unit)
    if signed:
        return f"{number:+,} {unit}"
    return f"{number:,} {unit}"


def points_from(number: int, pool_name: str) -> str:
    """Such as "1 Class skill", "2 Ability points" or "1 point of Expertise"."""
    if _singular(pool_name) != pool_name:
        return amount_of(number, pool_name)
    return f"{counted(number, 'point')} of {pool_name}"


def from_to(name: str, before: str, after: str) -> str:
    """Such as "Gold 0 → 5". It keeps apart what would run together: "Rank: Rank 3 → none"."""
    if name[-1:].isdigit():
        return f"{name} ({before} → {after})"
    return f"{name}{':' if before[:2].isalpha() else ''} {before} → {after}"


def with_hundredths(whole: int, hundredths: int, signed: bool = False) -> str:
    """Such as "6.75", "6.5" or "6". The hundredths count upwards, so -2 with 25 is "-1.75"."""
    sign = "+" if signed else ""
    if not hundredths:
        return format(whole, sign)
    return format((100 * whole + hundredths) / 100, f"{sign}.2f").rstrip("0")


def shortened(text: str, most: int) -> str:
    """The text or, if it is longer than `most`, its first words and an ellipsis."""
    if len(text) <= most:
        return text
    return re.sub(r"\s\S{0,20}\Z", "", text[:most]).rstrip() + " …"
