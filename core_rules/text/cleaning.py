"""Tidying typed text, and folding it so that two spellings of a name are equal."""

import re
import unicodedata

# Control characters, lone surrogates, and the marks that reorder or hide in the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# PostgreSQL cannot look into JSON that holds a NUL, and a lone surrogate has no UTF-8.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
# Accents, and characters that take up no ink.
_IGNORED = re.compile(r"[\u0300-\u036f\u00ad\u115f\u1160\u180e\u200c-\u200f\u2060-\u2064\u2800\ufe00-\ufe0f]")
# Folding would turn 10³ into 103.
POWER = re.compile("[⁰¹²³⁴-⁹]")
_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
# Hebrew and Arabic vowel and reading marks, and the stroke that stretches Arabic letters.
_VOWEL_MARKS = re.compile(
    r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
    r"\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed]"
)
_DOUBLE_QUOTES = re.compile("[“”„‟«»〝〞\u05f4]|′′")
_SINGLE_QUOTES = re.compile("[‚‛‹›′ʼʻ\u05f3]")
_WORD = re.compile(r"[^\W_]+")
_DASHES = re.compile(r"[\u2010-\u2015\u2212\u05be]")


def one_line(text: str) -> str:
    """Text on one line, with single spaces and nothing unprintable."""
    if not _is_plain(text):
        text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))
    return " ".join(text.split())


def _is_plain(text: str) -> bool:
    """Most text needs none of the Unicode work, and a large game has tens of thousands of ids."""
    return text.isascii() and text.isprintable()


def storable(text: str) -> str:
    """Text as it was typed, less what a database would choke on."""
    return _UNSTORABLE.sub("", text)


def paragraphs(text: str) -> str:
    """Text with its line breaks, and nothing unprintable."""
    return "\n".join(_UNPRINTABLE.sub("", line).rstrip() for line in text.splitlines()).strip()


def fold(text: str) -> str:
    """Text without case, accents or extra spaces.

    The ids in game files and formulas are made from this, so what it gives must never change.
    """
    if _is_plain(text):
        return " ".join(text.lower().split())
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return one_line(bare.translate(_LOOKALIKES))


def name_key(name: str) -> str:
    """The form in which two spellings of one name are equal. It is stored, so a change needs a migration."""
    folded = fold(name)
    if _is_plain(folded):
        return folded
    key = _SINGLE_QUOTES.sub("'", _DOUBLE_QUOTES.sub('"', folded))
    key = _DASHES.sub("-", key).replace("ı", "i")
    return one_line(_VOWEL_MARKS.sub("", key)) or folded


def snake_case(text: str) -> str:
    """The id that a name stands for."""
    return "_".join(_WORD.findall(fold(text).replace("'", "")))
