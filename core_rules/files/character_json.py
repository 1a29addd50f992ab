"""Turning a character file's bytes into a JSON document, or saying why they are not one."""

import json
import re

from core_rules import limits
from core_rules.errors import Unreadable
from core_rules.files.documents import TOO_DEEP, Pairs
from core_rules.files.recognition import NOT_UTF8, not_a_character_file, refuse_code_fence
from core_rules.text.cleaning import snake_case

_CHARSMITH_KEYS = {"format", "ruleset", "scores", "ledger", "texts", "own"}
# Other tools' files have these too, so they prove nothing.
_COMMON_KEYS = {"name", "description", "notes", "choices"}
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def parse(data: bytes) -> Pairs:
    """The file's outermost table, as it was written. Raises `Unreadable`."""
    text = _decode(data)
    if not text.strip():
        raise Unreadable("The file is empty.")
    _check_bulk(text)
    try:
        document = json.loads(text, object_pairs_hook=Pairs)
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        refuse_code_fence(text)
        if not _is_meant_as_json(text):
            raise not_a_character_file(data) from None
        raise Unreadable(
            f"This is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Look there for a comma too many or too few, a comment, or text that is not in straight quotes."
        ) from None
    except ValueError:
        raise Unreadable("The file holds a number that is far too large.") from None
    if not isinstance(document, Pairs) or not _has_our_keys(document):
        raise not_a_character_file(data)
    return document


def games_mentioned(data: bytes) -> list[str]:
    """A file's `ruleset` and its game's id, as typed. This is quick, and checks nothing else."""
    document = parse(data)
    found = [value_of(document, "ruleset"), value_of(value_of(document, "game"), "id")]
    return [str(value)[: limits.NOTES] for value in found if isinstance(value, (str, int))]


def value_of(table: object, wanted: str) -> object:
    if isinstance(table, Pairs):
        for key, value in table:
            if snake_case(key[: limits.NAME]) == wanted:
                return value
    return None


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        if data.lstrip().startswith(b"{"):
            raise Unreadable(NOT_UTF8) from None
        raise not_a_character_file(data) from None


def _is_meant_as_json(text: str) -> bool:
    return text.lstrip().startswith("{") or '"ruleset":' in text


def _check_bulk(text: str) -> None:
    """Refuse before parsing what would fill the memory: two bytes of brackets become a whole list."""
    structure = _STRING.sub("", text)
    if structure.count("[") + structure.count("{") > limits.LISTS_AND_TABLES:
        raise Unreadable(f"A file can hold at most {limits.LISTS_AND_TABLES:,} lists and tables in all.")
    # A file just past the limit is parsed, so that its refusal can name the place.
    if structure.count(",") > limits.VALUES * 1.1:
        raise Unreadable(f"A file can hold at most {limits.VALUES:,} values in all.")


def _has_our_keys(document: Pairs) -> bool:
    """One key of ours among strangers may be chance: many tools write a `format`."""
    keys = {snake_case(key[: limits.NAME]) for key, _ in document}
    own, strangers = keys & _CHARSMITH_KEYS, keys - _CHARSMITH_KEYS - _COMMON_KEYS
    return len(own) > 1 or len(own) > len(strangers)
