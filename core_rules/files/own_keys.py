"""The keys under `own_things` in a character file."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints, field_validator

from core_rules import limits
from core_rules.schema.fields import LINE, WHOLE, WORD, Description, Id, Model, Name, Tags, one_or_several
from core_rules.text.cleaning import name_key, snake_case

_Formula = Annotated[str, StringConstraints(max_length=limits.GAME_DICE_TEXT), LINE]


def _as_key(typed: str) -> str:
    """A name does as well as an id. A key with signs in it, such as an own entry's, stays as it is."""
    return snake_case(typed) if re.fullmatch(r"[\w ']+", typed) else typed


_Key = Annotated[str, StringConstraints(max_length=200), LINE, AfterValidator(_as_key)]
_Keys = Annotated[tuple[_Key, ...], Field(max_length=10), one_or_several(_Key)]


def _can_be_seen(name: str) -> str:
    if not name_key(name):
        raise ValueError("needs a name that can be seen")
    return name


VISIBLE = AfterValidator(_can_be_seen)


class _OwnThing(Model):
    name: Annotated[Name, VISIBLE]
    id: Id = ""
    note: Description = ""

    @field_validator("id")
    @classmethod
    def _is_not_the_games(cls, thing_id: str) -> str:
        if not (thing_id.startswith("own_") and thing_id.isascii()):
            raise ValueError("must start with own_, and have only a to z and digits")
        return thing_id


class _Counter(_OwnThing):
    max: _Formula = ""
    rests: Tags = ()
    damage: Annotated[Literal["absorbs", "lowers", "fills"] | None, WORD] = None


class _Action(_OwnThing):
    check: Id = ""
    roll: _Formula = ""
    result: _Formula = ""
    effect: Annotated[Literal["damage", "healing"] | None, WORD] = None
    paid_with: _Key = ""
    cost: Annotated[int, Field(ge=1, le=limits.OWN_AMOUNT), WHOLE] = 1


class _Bonus(_OwnThing):
    amount: _Formula = ""
    edge: Annotated[Literal["advantage", "disadvantage"] | None, WORD] = None
    numbers: _Keys = ()
    rolls: _Keys = ()
    is_off: bool = False


class FileOwnThings(Model):
    counters: Annotated[tuple[_Counter, ...], Field(max_length=limits.OWN_THINGS)] = ()
    actions: Annotated[tuple[_Action, ...], Field(max_length=limits.OWN_THINGS)] = ()
    bonuses: Annotated[tuple[_Bonus, ...], Field(max_length=limits.OWN_THINGS)] = ()
