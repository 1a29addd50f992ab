"""Tidying typed text, and folding it so that two spellings of a name are equal."""

import re
import unicodedata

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
