"""The keys under `own_things` in a character file."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints, field_validator

from core_rules import limits
from core_rules.schema.fields import LINE, WHOLE, Description, Id, Model, Name, Tags
from core_rules.text.cleaning import name_key

_Formula = Annotated[str, StringConstraints(max_length=limits.GAME_DICE_TEXT), LINE]
_Keys = Annotated[tuple[Annotated[str, StringConstraints(max_length=200), LINE], ...], Field(max_length=10)]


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
    damage: Literal["absorbs", "lowers", "fills"] | None = None


class _Action(_OwnThing):
    check: Id = ""
    roll: _Formula = ""
    result: _Formula = ""
    effect: Literal["damage", "healing"] | None = None
    paid_with: Annotated[str, StringConstraints(max_length=200), LINE] = ""
    cost: Annotated[int, Field(ge=1, le=limits.OWN_AMOUNT), WHOLE] = 1


class _Bonus(_OwnThing):
    amount: _Formula = ""
    edge: Literal["advantage", "disadvantage"] | None = None
    numbers: _Keys = ()
    rolls: _Keys = ()
    is_off: bool = False


class FileOwnThings(Model):
    counters: Annotated[tuple[_Counter, ...], Field(max_length=limits.OWN_THINGS)] = ()
    actions: Annotated[tuple[_Action, ...], Field(max_length=limits.OWN_THINGS)] = ()
    bonuses: Annotated[tuple[_Bonus, ...], Field(max_length=limits.OWN_THINGS)] = ()
