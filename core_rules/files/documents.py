"""Turning a parsed TOML or JSON document into a model, with errors that name their place."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core_rules import limits
from core_rules.errors import Unreadable
from core_rules.rulebook.mistakes import describe, place_in
from core_rules.schema.fields import Model, Strays, keys_meant_by
from core_rules.schema.game import FORMAT
from core_rules.text.cleaning import snake_case
from core_rules.text.phrases import quoted

M = TypeVar("M", bound=Model)
Place = tuple[int | str, ...]

TOO_DEEP = f"The file is nested too deeply: the limit is {limits.NESTING} levels."

_LONGEST_KEY = 1000
_TABLES_BY_ID = (
    "scores",
    "texts",
    "choices",
    "adds",
    "budgets",
    "marks",
    "discounts",
    "free_scale_ups",
    "facts",
    "numbers",
)
# In TOML, one of these that is added at the end of a file lands under the last [[heading]].
_TOP_KEYS = (
    "format",
    "credit",
    "starting_xp",
    "starting_level",
    "players_mark_xp",
    "xp_name",
    "derived_follow_upgrades",
    "house_rules",
)
_TIDY_KEY = re.compile(r"[a-z0-9]+(?:_[a-z0-9]+)*|\s*[+-]?\d+\s*")


def check_size(size: int, most: int, what: str) -> None:
    """Refuse more than `most` bytes. `what` begins the sentence."""
    if size > most:
        raise Unreadable(f"{what} can be at most {most:,} bytes; this one is {size:,}.")


class Pairs(tuple[tuple[str, Any], ...]):
    """A JSON table as it was written, so that a repeated key can be refused and never overwrites."""


def tidied(document: dict[str, Any]) -> dict[str, Any]:
    """A copy with its keys in snake_case, as `read_model` reads it."""
    return dict(_Tidier().tidied(document))


def read_model(
    model: type[M], document: object, to_todays_format: Callable[[dict[str, Any]], None] | None = None
) -> tuple[M, list[str]]:
    """The model, and the misspelt keys that it could be read in spite of."""
    tidier = _Tidier()
    data = tidier.tidied(document)
    if not isinstance(data, dict):
        raise Unreadable("The file must hold one table of keys and values.")
    data.pop("schema", None)  # an editor's "$schema" pointer
    if re.fullmatch(r"\d{1,9}", version := str(data.get("format")).strip()) and int(version) > FORMAT:
        raise Unreadable(
            f"format: the file is format {version}, from a newer Charsmith; this one reads format {FORMAT}. "
            "Ask the bot's host to update it."
        )
    if to_todays_format:
        to_todays_format(data)
    strays: Strays = []
    try:
        result, errors = model.model_validate(data, context=strays), []
    except ValidationError as invalid:
        result, errors = None, invalid.errors()[:100]
    problems = []
    for table, key, hint in strays[:100]:
        place = (*tidier.places.get(table, ()), key)
        # The key was read as the one that it resembles. If its value fails there, the guess was wrong.
        if misfits := [error for error in errors if _is_about_stray(data, place, error)]:
            errors = [error for error in errors if error not in misfits]
            hint = "Remove it, or check its spelling."
        if key in _TOP_KEYS and key in model.model_fields:
            hint = "Move it to the top of the file."
        problems.append(f"{place_in(data, place)}: there is no such key. {hint}")
    for error in errors:
        # A list whose only entry is wrong is also "too short"; that is no second mistake.
        if error["type"] != "too_short" or not error["input"]:
            problems.append(str(describe(data, error)))
    if result is None:
        raise Unreadable(*dict.fromkeys(problems))
    return result, problems


def _is_about_stray(data: Any, stray: Place, error: ErrorDetails) -> bool:
    """Whether an error lies under a key that the file does not have, and that this stray key was read as."""
    *table_path, stray_key = stray
    walked: list[int | str] = []
    for part in error["loc"]:
        if _holds(data, part):
            data = data[part]
            walked.append(part)
        elif walked == table_path and keys_meant_by(str(stray_key), [str(part)]):
            return error["type"] != "missing"
    return False


def _holds(data: object, part: int | str) -> bool:
    if isinstance(data, list):
        return isinstance(part, int) and part < len(data)
    return isinstance(data, dict) and part in data


class _Tidier:
    """Rewrites a document with its keys in snake_case, refusing one that is too deep or too large."""

    def __init__(self) -> None:
        self.places: dict[int, Place] = {}
        """Where each table is, by its id()."""
        self._values = 0

    def tidied(self, value: object, path: Place = ()) -> Any:
        if len(path) > limits.NESTING:
            raise Unreadable(TOO_DEEP)
        if isinstance(value, int) and value.bit_length() > 64:
            raise Unreadable(f"{_dotted(path)}: this number is far too large.")
        if not isinstance(value, (dict, Pairs, list)):
            return value
        self._values += len(value)
        if self._values > limits.VALUES:
            raise Unreadable(f"{_dotted(path)}: a file can hold at most {limits.VALUES:,} values in all.")
        if isinstance(value, list):
            return [self.tidied(item, (*path, index)) for index, item in enumerate(value)]
        return self._table(value.items() if isinstance(value, dict) else value, path)

    def _table(self, pairs: Iterable[tuple[str, Any]], path: Place) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for typed, item in pairs:
            if len(typed) > _LONGEST_KEY:
                raise Unreadable(f"{_dotted(path)}: the key {quoted(typed)} is far too long.")
            if (key := _tidy_key(typed)) in table:
                raise Unreadable(f"{_dotted(path)}: the key {quoted(typed)} appears twice. Keep one.")
            table[key] = self.tidied(item, (*path, key))
        kind = table.get("kind")
        if isinstance(kind, str) and len(kind) <= _LONGEST_KEY and not _is_keyed_by_ids(path):
            table["kind"] = _tidy_key(kind)
        self.places[id(table)] = path
        return table


def _is_keyed_by_ids(path: Place) -> bool:
    """A stat or a text may be called Kind too, and what is under its id must stay as written."""
    return bool(path) and path[-1] in _TABLES_BY_ID


@lru_cache(maxsize=4096)
def _tidy_key(typed: str) -> str:
    return typed.strip() if _TIDY_KEY.fullmatch(typed) else snake_case(typed)


def _dotted(path: Place) -> str:
    return ".".join(f"#{part + 1}" if isinstance(part, int) else part for part in path)[:100] or "the file"
