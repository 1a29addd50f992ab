"""Something wrong in a file, and where."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from pydantic_core import ErrorDetails

from core_rules import limits
from core_rules.text.cleaning import fold, one_line, snake_case
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted

_WORDING = {
    "missing": "is missing. Add it",
    "union_tag_not_found": 'needs a kind. Add the line kind = "…"',
    "int_parsing": "needs a whole number, not {input}",
    "int_type": "needs a whole number, not {input}",
    "int_from_float": "needs a whole number, not {input}",
    "finite_number": "needs a whole number, not {input}",
    "bool_parsing": "needs true or false, not {input}",
    "bool_type": "needs true or false, not {input}",
    "string_type": "needs text in quotes, not {input}",
    "string_too_short": "cannot be blank",
    "string_too_long": "can have at most {max_length:,} characters. Shorten it",
    "string_pattern_mismatch": 'needs a score such as 7, or "6/3" where there are Scales, not {input}',
    "tuple_type": "needs a list in [square brackets], not {input}",
    "dict_type": "needs a table of keys and values, as in {{ key = value }}, not {input}",
    "model_type": "needs a table of keys and values, as in {{ key = value }}, not {input}",
    "model_attributes_type": "needs a table of keys and values, as in {{ key = value }}, not {input}",
    "too_long": "can have at most {max_length:,} entries. Remove some",
    "too_short": "needs at least {min_length} entry. Add one",
    "greater_than_equal": "must be at least {ge:,}, not {input}",
    "less_than_equal": "must be at most {le:,}, not {input}",
    "value_error": "{error}",
}


class Mistake(NamedTuple):
    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def unknown(place: str, used: Iterable[str], known: Collection[str]) -> list[Mistake]:
    """A mistake for each of the first few names that are not known."""
    missing = [name for name in used if name not in known][:10]
    return [
        Mistake(place, f"{quoted(name)} is not known here. {suggestion(name, known)}") for name in missing
    ]


def repeated(place: str, ids: Iterable[str]) -> list[Mistake]:
    """A mistake for each of the first few ids that are there twice."""
    twice = [each for each, count in Counter(ids).items() if count > 1][:10]
    return [
        Mistake(place, f"{quoted(each)} is there more than once. Rename or remove the repeat.")
        for each in twice
    ]


def describe(data: object, error: ErrorDetails) -> Mistake:
    """One of pydantic's errors in plain words, after its place in the document."""
    context = error.get("ctx", {})
    if error["type"] in ("union_tag_invalid", "literal_error", "enum"):
        allowed = re.findall(r"'([^']+)'", context.get("expected_tags") or context["expected"])
        typed = str(context.get("tag", error["input"]))
        text = f"{quoted(typed)} is not known. {suggestion(typed, allowed)}"
    else:
        wording = _WORDING.get(error["type"])
        typed = "null" if error["input"] is None else quoted(error["input"])
        text = (wording.format(input=typed, **context) if wording else error["msg"]) + "."
    return Mistake(place_in(data, error["loc"], ends_missing=error["type"] == "missing"), text)


def place_in(data: Any, path: Sequence[int | str], ends_missing: bool = False) -> str:
    """A path such as steps.traits.budget: list entries go by their name, or else count from 1."""
    words: list[str] = []
    for part in path:
        if isinstance(data, dict) and part in data:
            data = data[part]
            words.append(one_line(str(part))[: limits.NAME])
        elif isinstance(data, list) and isinstance(part, int) and part < len(data):
            data = data[part]
            name = data.get("id", data.get("name", "")) if isinstance(data, dict) else ""
            words.append(snake_case(fold(str(name or ""))[: limits.NAME]) or f"#{part + 1}")
    return ".".join([*words, str(path[-1])] if ends_missing else words) or "the file"
