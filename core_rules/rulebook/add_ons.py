"""Merging add-ons into a game's document. It follows the model's keys, so a new key needs no code here."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict

from core_rules import limits
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.schema.fields import Model
from core_rules.text.cleaning import one_line, snake_case
from core_rules.text.names import near_misses, suggestion
from core_rules.text.phrases import quoted

Table = dict[str, Any]
Place = tuple[str, ...]
Models = tuple[type[Model], ...]

REMOVE, WITHOUT, AFTER = "remove", "without", "after"
"""What an add-on can say in a table besides the game's own keys."""

_NEW_NAMES_COMPARED = 200
_ALIKE = 85


class AddOn(BaseModel):
    """A file that extends a game, as a server stores it."""

    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    description: str = ""
    credit: str = ""
    extends: str
    """The game as the file names it or, once it is checked, the game's id."""
    changes: Table
    """The rest of the file."""
    source: str
    relies_on: tuple[str, ...] | None = None
    """Once it is checked, the places of the parts that it changes. Were one gone, it would add it afresh."""
    set_aside: dict[str, tuple[str, ...]] = {}
    """Why it did not fit when the server last changed its rules, under the digest of the game's file."""


class Merger:
    """A game's document, as one add-on after another changes it in place."""

    def __init__(self, document: Table, model: type[Model]) -> None:
        self.document = document
        self.mistakes: list[Mistake] = []
        self.cautions: list[Mistake] = []
        """New parts whose names may be slips for old ones."""
        self.relied_on: dict[str, set[str]] = {}
        """By the id of an add-on, the places of the parts that it found."""
        self._model = model
        self._set_by: dict[Place, AddOn] = {}
        self._added: set[Place] = set()
        self._touched_by: dict[Place, list[AddOn]] = {}
        self._names_compared = 0

    def add(self, add_on: AddOn) -> None:
        self._add_on = add_on
        self._expected = set(add_on.relies_on or ())
        self._found = self.relied_on.setdefault(add_on.id, set())
        self._table(self.document, deepcopy(add_on.changes), (self._model,), ())

    def _table(self, table: Table, written: Table, models: Models, place: Place) -> None:
        """Merge what was written into the game, or into one of its parts."""
        self._clear(table, written.pop(WITHOUT, []), models, place)
        for name, value in written.items():
            key = _key(models, name)
            old, new = key.in_full(table.get(name)), key.in_full(value)
            if key.holds_list and isinstance(new, list) and isinstance(old, list | None):
                table[name] = old or []
                self._parts(table[name], new, key.parts, (*place, name), table.get("name"))
            elif key.parts and isinstance(old, dict) and isinstance(new, dict):
                table[name] = old
                self._table(old, new, key.parts, (*place, name))
            else:
                table[name] = self._value(old, new, (*place, name))

    def _clear(self, table: Table, names: object, models: Models, place: Place) -> None:
        """Put keys back to their defaults. "adds.might" takes one line out of a table."""
        for typed in names if isinstance(names, list) else [names]:
            name, dot, line = str(typed).partition(".")
            path = (snake_case(name), _line(line)) if dot else (snake_case(name),)
            known = [each for model in models for each in model.model_fields if each != "id"]
            if path[0] not in known:
                self.mistakes += unknown(_dotted((*place, WITHOUT)), path[:1], known)
                continue
            holder = table
            if dot:
                holder = _key(models, path[0]).in_full(table.get(path[0]))
            if isinstance(holder, dict) and path[-1] in holder:
                self._claim((*place, *path), with_all_inside=True)
                if dot:
                    table[path[0]] = holder
                del holder[path[-1]]
            elif dot and self._add_on.relies_on is None:
                lines = holder if isinstance(holder, dict) else ()
                self.mistakes += unknown(_dotted((*place, WITHOUT)), path[-1:], lines)

    def _value(self, old: Any, new: Any, place: Place, is_a_line: bool = False) -> Any:
        """A table gains and changes lines, and a list of names gains names. Anything else is replaced."""
        if isinstance(new, dict) and isinstance(old, dict | None):
            merged = dict(old or {})
            for typed, value in new.items():
                line = _line(typed) if re.fullmatch(r"[+-]?\d{1,18}", typed) else typed
                merged[line] = self._value(merged.get(line), value, (*place, line), is_a_line=True)
            return merged
        if isinstance(old, list) or isinstance(new, list):
            had, gained = _names(old), _names(new)
            if had is not None and gained is not None:
                self._touch(place)
                known = set(map(snake_case, had))
                return [*had, *(name for name in gained if snake_case(name) not in known)]
        self._claim(place, agrees=old == new, only_adds=is_a_line and old is None)
        return new

    def _parts(self, parts: list[Any], written: list[Any], models: Models, place: Place, owner: Any) -> None:
        """Merge a list of parts by id, or else by name. An action with no name has its owner's."""
        if not any("name" in model.model_fields for model in models):
            self._touch(place)
            parts.extend(each for each in written if each not in parts)
            return
        parts[:] = map(_as_table, parts)
        tables = [part for part in parts if isinstance(part, dict)]
        by_id = {_id_of(part, owner): part for part in tables}
        by_name = {snake_case(str(part.get("name"))): part for part in tables}
        siblings_with = Counter(_id_of(part, owner) for part in tables)
        ids = []
        for change in map(_as_table, written):
            if not isinstance(change, dict):
                parts.append(change)  # for the model to refuse
                continue
            wanted = _id_of(change, owner)
            if siblings_with[wanted] > 1:  # as outcomes may
                if change not in tables:
                    text = f'several have this name. Write them all again, after without = "{place[-1]}".'
                    self.mistakes.append(Mistake(_dotted((*place, wanted)), text))
                continue
            part = by_id.get(wanted) or (None if "id" in change else by_name.get(wanted))
            ids.append(_id_of(part or change, owner))
            here = (*place, ids[-1] or f"#{len(ids)}")
            after, removes = change.pop(AFTER, None), change.pop(REMOVE, False)
            if not isinstance(removes, bool):
                self.mistakes.append(Mistake(_dotted((*here, REMOVE)), "needs true or false."))
            elif removes:
                self._remove(parts, part, here, by_id)
            elif part is not None:
                self._change(part, change, models, here)
            elif self._may_add(change, here, by_id):
                parts.append(part := change)
            if after is not None and part is not None and not removes:
                self._move(parts, part, snake_case(str(after)), here, owner)
        self.mistakes += repeated(_dotted(place), filter(None, ids))

    def _change(self, part: Table, change: Table, models: Models, place: Place) -> None:
        self._found.add(_dotted(place))
        if change.pop("id", None) is None:
            change.pop("name", None)
        elif any("id" in model.model_fields for model in models):
            part["id"] = place[-1]  # which a new name must not change
        self._table(part, change, models, place)

    def _may_add(self, change: Table, place: Place, siblings: Table) -> bool:
        names_only_an_id = "id" in change and "name" not in change
        if names_only_an_id or _dotted(place) in self._expected:
            self._is_missing(place, siblings)
            return False
        if self._add_on.relies_on is None and self._names_compared < _NEW_NAMES_COMPARED:
            self._names_compared += 1
            for near in near_misses(place[-1], siblings, _ALIKE)[:1]:
                old = quoted(siblings[near].get("name", near))
                self.cautions.append(Mistake(_dotted(place), f"this is new. To change {old}, spell it so."))
        self._claim(place, only_adds=True)
        self._added.add(place)
        return True

    def _remove(self, parts: list[Any], part: Table | None, place: Place, siblings: Table) -> None:
        """What a new version of the game has itself removed is no obstacle."""
        if part is not None:
            self._claim(place, with_all_inside=True)
            parts[:] = [each for each in parts if each is not part]
        elif self._add_on.relies_on is None and place not in self._set_by:
            self._is_missing(place, siblings)

    def _move(self, parts: list[Any], part: Table, after: str, place: Place, owner: Any) -> None:
        others = [each for each in parts if each is not part]
        for index, other in enumerate(others):
            if isinstance(other, dict) and after in (
                _id_of(other, owner),
                snake_case(str(other.get("name"))),
            ):
                parts[:] = [*others[: index + 1], part, *others[index + 1 :]]
                return
        ids = [_id_of(each, owner) for each in others if isinstance(each, dict)]
        self.mistakes += unknown(_dotted((*place, AFTER)), [after], ids)

    def _is_missing(self, place: Place, siblings: Table) -> None:
        if len(self.mistakes) >= limits.MISTAKES_LISTED:
            return
        if other := self._set_by.get(place):
            text = f"the add-on {other.name} removes this."
        elif self._add_on.relies_on is None:
            text = f"the game has no such thing here. {suggestion(place[-1], siblings)}"
        else:
            text = "the add-on changes this, and the game no longer has it."
        self.mistakes.append(Mistake(_dotted(place), text))

    # Clashes.

    def _claim(
        self, place: Place, *, agrees: bool = False, only_adds: bool = False, with_all_inside: bool = False
    ) -> None:
        """Note that the add-on decides what is at a place. No other may decide it otherwise."""
        around = [place[:length] for length in range(1, len(place))]
        if only_adds:  # one add-on may give another's step an option, or another's option a bonus
            around = [each for each in around if each not in self._added]
        rivals = [self._set_by.get(each) for each in (*around, place)]
        if with_all_inside:
            rivals += self._touched_by.get(place, [])
        rival = next((each for each in rivals if each is not None and each is not self._add_on), None)
        if rival is not None and not agrees:
            text = (
                f"this clashes with the add-on {rival.name}, which decides it otherwise. Change either one."
            )
            self.mistakes.append(Mistake(_dotted(place), text))
        self._set_by.setdefault(place, self._add_on)
        self._touch(place)

    def _touch(self, place: Place) -> None:
        for length in range(1, len(place) + 1):
            add_ons = self._touched_by.setdefault(place[:length], [])
            if not add_ons or add_ons[-1] is not self._add_on:
                add_ons.append(self._add_on)


@dataclass(frozen=True)
class _Key:
    """What the models say about one key."""

    parts: Models
    """The kinds of table that it holds."""
    holds_list: bool
    """It holds a list of those, and not one."""
    short_forms: Sequence[Any]

    def in_full(self, value: Any) -> Any:
        """The value with short forms spelled out, such as a list of one without its brackets."""
        if value is None:
            return None
        for spell_out in self.short_forms:
            with suppress(ValueError):  # the model will say so, with its place
                value = spell_out(value)
        return value


def _key(models: Models, name: str) -> _Key:
    known = tuple(model for model in models if name in model.model_fields)
    return _declared_key(known, name) if known else _Key((), False, ())


@cache
def _declared_key(models: Models, name: str) -> _Key:
    fields = [model.model_fields[name] for model in models]
    parts = tuple(dict.fromkeys(part for field in fields for part in _models_in(field.annotation)))
    validators = [each.func for each in reversed(fields[0].metadata) if isinstance(each, BeforeValidator)]
    return _Key(parts, bool(parts) and ... in get_args(fields[0].annotation), validators)


def _models_in(annotation: Any) -> list[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return [annotation]
    return [model for each in get_args(annotation) for model in _models_in(each)]


def _as_table(part: Any) -> Any:
    return {"name": part} if isinstance(part, str) else part


def _id_of(part: Table, default_name: Any) -> str:
    if "id" in part:
        return snake_case(str(part["id"]))
    return snake_case(str(part.get("name", default_name or "")))[: limits.NAME]


def _names(value: Any) -> list[str] | None:
    """None unless it is a list of names, one name, or nothing."""
    names = [value] if isinstance(value, str) else [] if value is None else value
    return names if isinstance(names, list) and all(isinstance(name, str) for name in names) else None


def _line(typed: str) -> str:
    """A table's key as a stored game has it."""
    return str(int(typed)) if re.fullmatch(r"[+-]?\d{1,18}", typed) else snake_case(typed)


def _dotted(place: Place) -> str:
    return ".".join(one_line(part)[: limits.NAME + 6] for part in place)
